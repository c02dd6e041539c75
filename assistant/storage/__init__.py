"""What a table remembers, the outbox and the cursors, in SQLite."""
