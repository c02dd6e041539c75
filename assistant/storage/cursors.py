"""Small values that adapters keep across restarts."""

from sqlite3 import Connection


def read(db: Connection, name: str) -> str | None:
    row = db.execute("SELECT value FROM cursors WHERE name = ?", (name,)).fetchone()
    return row[0] if row else None


def write(db: Connection, name: str, value: str) -> None:
    db.execute("REPLACE INTO cursors VALUES (?, ?)", (name, value))
