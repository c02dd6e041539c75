-- Times are Unix seconds. Ids are never reused, so a stale reference cannot reach someone else's row.

-- `secrets` is the number of the person's latest secret roll.
CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lang TEXT,
    secrets INTEGER NOT NULL DEFAULT 0,
    picked_table INTEGER REFERENCES tables(id) ON DELETE SET NULL
);
CREATE INDEX people_by_picked_table ON people(picked_table) WHERE picked_table IS NOT NULL;

CREATE TABLE accounts (
    network TEXT NOT NULL,
    user TEXT NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
    PRIMARY KEY (network, user)
) WITHOUT ROWID;
CREATE INDEX accounts_by_person ON accounts(person_id);

CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    gm_id INTEGER REFERENCES people(id) ON DELETE SET NULL,
    house TEXT NOT NULL DEFAULT '{}',
    relay INTEGER NOT NULL DEFAULT 0,
    linked INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX tables_by_gm ON tables(gm_id) WHERE gm_id IS NOT NULL;

-- `gone`: the assistant cannot write there. `moved`: the chat goes on under another id, and is gone for good.
CREATE TABLE chats (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    network TEXT NOT NULL,
    chat TEXT NOT NULL,
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    title TEXT NOT NULL DEFAULT '',
    private_to INTEGER REFERENCES people(id) ON DELETE SET NULL,
    lang TEXT,
    last_lang TEXT,
    thread TEXT,
    gone INTEGER NOT NULL DEFAULT 0,
    moved INTEGER NOT NULL DEFAULT 0,
    outage_told_at REAL NOT NULL DEFAULT 0,
    unknown_command_at REAL NOT NULL DEFAULT 0,
    UNIQUE (network, chat)
);
CREATE INDEX chats_by_table ON chats(table_id);
CREATE INDEX chats_by_person ON chats(private_to) WHERE private_to IS NOT NULL;

-- Who has spoken to the assistant at a table, and the chat and account that they last did it from.
CREATE TABLE members (
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    chat_id INTEGER NOT NULL,
    network TEXT NOT NULL,
    user TEXT NOT NULL,
    anonymous INTEGER NOT NULL,
    PRIMARY KEY (table_id, person_id)
) WITHOUT ROWID;
CREATE INDEX members_by_person ON members(person_id);

-- The chats in which each person has spoken to the assistant. A private chat reaches only these chats' tables.
CREATE TABLE presences (
    person_id INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
    chat_id INTEGER NOT NULL REFERENCES chats(id) ON DELETE CASCADE,
    PRIMARY KEY (person_id, chat_id)
) WITHOUT ROWID;
CREATE INDEX presences_by_chat ON presences(chat_id);

-- `keeper` is the person whose secret it is, or 0. Each keeper has a numbering of their own, so that the public
-- numbers have no gaps to give secrets away. `play` is the JSON of table.rolls.Play.
CREATE TABLE rolls (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    keeper INTEGER NOT NULL,
    number INTEGER NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
    chat_id INTEGER NOT NULL,
    at REAL NOT NULL,
    play TEXT NOT NULL
);
CREATE INDEX rolls_in_order ON rolls(table_id, keeper, number);
CREATE INDEX rolls_by_person ON rolls(person_id, table_id, keeper, number);

-- Questions, called rolls and challenges that wait for `person_id`. `pending` is the JSON of table.questions.Pending.
CREATE TABLE questions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
    asker_id INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
    chat_id INTEGER NOT NULL,
    asked_at REAL NOT NULL,
    bare_until REAL NOT NULL,
    pending TEXT NOT NULL
);
CREATE INDEX questions_by_person ON questions(person_id, bare_until);
CREATE INDEX questions_by_asker ON questions(asker_id);
CREATE INDEX questions_by_table ON questions(table_id);

-- What each message of the assistant's was about, for those that reply to it.
CREATE TABLE posts (
    id INTEGER PRIMARY KEY,
    network TEXT NOT NULL,
    kind TEXT NOT NULL,
    address TEXT NOT NULL,
    message TEXT NOT NULL,
    roll_id INTEGER,
    question_id INTEGER,
    at REAL NOT NULL,
    UNIQUE (network, kind, address, message)
);

-- Messages that were acted on. `answer` is the MessagePack of an Answer.
CREATE TABLE handled (
    id INTEGER PRIMARY KEY,
    chat_id INTEGER NOT NULL,
    message TEXT NOT NULL,
    person_id INTEGER NOT NULL,
    at REAL NOT NULL,
    answer BLOB,
    UNIQUE (chat_id, message)
);

-- `parcel` is the MessagePack of table.outbox.Parcel. Lower ranks go first.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY,
    network TEXT NOT NULL,
    kind TEXT NOT NULL,
    address TEXT NOT NULL,
    rank INTEGER NOT NULL,
    reply_id TEXT NOT NULL,
    person_id INTEGER NOT NULL,
    at REAL NOT NULL,
    parcel BLOB NOT NULL
);
CREATE INDEX outbox_in_order ON outbox(network, kind, address, rank);

-- `subject` is a table to link to, or a person to join.
CREATE TABLE codes (
    code TEXT PRIMARY KEY,
    purpose TEXT NOT NULL,
    subject INTEGER NOT NULL,
    expires_at REAL NOT NULL,
    UNIQUE (purpose, subject)
) WITHOUT ROWID;

CREATE TABLE wrong_guesses (
    network TEXT NOT NULL,
    user TEXT NOT NULL,
    chat_id INTEGER NOT NULL,
    at REAL NOT NULL
);

CREATE TABLE cursors (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
