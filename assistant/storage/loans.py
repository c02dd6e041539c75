"""Characters that someone other than their owner plays for an evening."""

from sqlite3 import Connection

_AT_TABLE = "borrower = ? AND character IN (SELECT id FROM characters WHERE table_id = ?)"


def lend(db: Connection, character: int, borrower: int, until: float) -> None:
    db.execute("REPLACE INTO loans VALUES (?, ?, ?, 0)", (character, borrower, until))


def end(db: Connection, character: int) -> None:
    db.execute("DELETE FROM loans WHERE character = ?", (character,))


def end_for(db: Connection, table: int, borrower: int) -> None:
    db.execute(f"DELETE FROM loans WHERE {_AT_TABLE}", (borrower, table))


def put_in_front(db: Connection, table: int, borrower: int, character: int) -> None:
    """If it is not a borrowed one, none is."""
    db.execute(f"UPDATE loans SET in_front = (character = ?) WHERE {_AT_TABLE}", (character, borrower, table))
