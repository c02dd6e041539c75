-- A character that another player plays for an evening. `in_front` puts it before the borrower's own.
CREATE TABLE loans (
    character INTEGER PRIMARY KEY REFERENCES characters(id) ON DELETE CASCADE,
    borrower INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
    until REAL NOT NULL,
    in_front INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX loans_by_borrower ON loans (borrower);

-- The table's turn in which something last fell due from this character, so that no other sheet need be read.
ALTER TABLE characters ADD COLUMN due INTEGER;
CREATE INDEX characters_with_dues ON characters (table_id, due) WHERE due IS NOT NULL;

-- The step that made this one due, or 0 for the first of a chain. NULL for a change that no roll or aid made.
ALTER TABLE changes ADD COLUMN follows INTEGER;

-- Notes, random lists, the party's inventory and the closed evenings.
CREATE TABLE papers (
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    keeper INTEGER NOT NULL, -- the author of a secret, else 0
    key TEXT NOT NULL,
    author INTEGER REFERENCES people(id) ON DELETE CASCADE,
    content BLOB NOT NULL,
    PRIMARY KEY (table_id, kind, keeper, key)
);
CREATE INDEX papers_by_author ON papers (author);

-- Wounds and loot. `character` has no foreign key, since a deleted sheet can come back; NULL is the party.
CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    step INTEGER NOT NULL,
    at REAL NOT NULL,
    character INTEGER,
    owner INTEGER REFERENCES people(id) ON DELETE CASCADE,
    item TEXT NOT NULL, -- empty for a wound
    amount REAL NOT NULL
);
CREATE INDEX events_in_order ON events (table_id, at);
CREATE INDEX events_by_step ON events (table_id, step);
CREATE INDEX events_by_owner ON events (owner);
