CREATE TABLE cards (
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    key TEXT NOT NULL,
    title TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (table_id, key)
) WITHOUT ROWID;
