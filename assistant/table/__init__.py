"""What a table remembers, in SQLite."""
