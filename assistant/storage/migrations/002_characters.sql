-- Ids are never reused, because the turn order and the undo log outlive a deleted sheet.
CREATE TABLE characters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    owner INTEGER REFERENCES people(id) ON DELETE CASCADE, -- NULL for an NPC
    rank INTEGER NOT NULL, -- a player's character of highest rank is the one in play
    sheet BLOB NOT NULL,
    UNIQUE (table_id, key)
);
CREATE INDEX characters_by_owner ON characters (owner, table_id, rank);

CREATE TABLE saved_rolls (
    person INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    phrase TEXT NOT NULL,
    PRIMARY KEY (person, table_id, key)
) WITHOUT ROWID;
CREATE INDEX saved_rolls_by_table ON saved_rolls (table_id);

CREATE TABLE conditions (
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    value INTEGER NOT NULL,
    scene_wide INTEGER NOT NULL,
    synonyms TEXT NOT NULL, -- folded, with commas between
    PRIMARY KEY (table_id, key)
) WITHOUT ROWID;

CREATE TABLE turn_orders (
    table_id INTEGER PRIMARY KEY REFERENCES tables(id) ON DELETE CASCADE,
    state BLOB NOT NULL
);

CREATE TABLE offered_levels (
    person INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    sheet BLOB NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (person, table_id)
) WITHOUT ROWID;
CREATE INDEX offered_levels_by_table ON offered_levels (table_id);

-- What each change replaced. The rows of one step are undone together.
CREATE TABLE changes (
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    step INTEGER NOT NULL,
    subject TEXT NOT NULL,
    person INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
    owner INTEGER REFERENCES people(id) ON DELETE CASCADE,
    earlier BLOB NOT NULL,
    at REAL NOT NULL,
    deleted TEXT NOT NULL, -- the folded name of the sheet, if the change deleted one
    PRIMARY KEY (table_id, step, subject)
);
CREATE INDEX changes_by_person ON changes (person);
CREATE INDEX changes_by_owner ON changes (owner);

-- Running counts, so that statistics never read the history.
CREATE TABLE luck (
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    person INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
    die INTEGER NOT NULL,
    result INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (table_id, person, die, result)
) WITHOUT ROWID;
CREATE INDEX luck_by_person ON luck (person);
