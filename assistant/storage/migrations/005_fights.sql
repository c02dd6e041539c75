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
