"""The rule cards that a table's GM wrote."""

from itertools import count
from sqlite3 import Connection

from assistant.model.names import fold
from assistant.model.table_state import OwnCard


def every(db: Connection, table: int) -> dict[str, OwnCard]:
    """By folded title."""
    rows = db.execute("SELECT key, title, body FROM cards WHERE table_id = ? ORDER BY key", (table,))
    return {key: OwnCard(title, body) for key, title, body in rows}


def save(db: Connection, table: int, card: OwnCard) -> None:
    db.execute("INSERT OR REPLACE INTO cards VALUES (?, ?, ?, ?)", (table, fold(card.title), card.title, card.body))


def remove(db: Connection, table: int, title: str) -> None:
    db.execute("DELETE FROM cards WHERE table_id = ? AND key = ?", (table, fold(title)))


def copy_table(db: Connection, source: int, target: int) -> None:
    """Serves both for joining tables and for parting them. A different card with a taken title gets a number."""
    here = every(db, target)
    for card in every(db, source).values():
        for number in count(1):
            title = card.title if number == 1 else f"{card.title} {number}"
            if here.setdefault(fold(title), OwnCard(title, card.body)).body == card.body:
                save(db, target, here[fold(title)])
                break
