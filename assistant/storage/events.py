"""The wounds and the loot of the players' characters and of the party, for a recap. Nothing here is secret."""

from sqlite3 import Connection

from msgspec import Struct


class Event(Struct, frozen=True):
    """With no `item` it is a wound, and with no `name` it is the party's."""

    at: float
    name: str
    item: str
    amount: float


def record(
    db: Connection, table: int, step: int, at: float, character: int | None, amount: float, item: str = ""
) -> None:
    db.execute(
        "INSERT INTO events VALUES (NULL, ?1, ?2, ?3, ?4, (SELECT owner FROM characters WHERE id = ?4), ?5, ?6)",
        (table, step, at, character, item, amount),
    )


def latest(db: Connection, table: int, count: int) -> list[Event]:
    """Newest first, without those of characters who are gone or have become NPCs."""
    rows = db.execute(
        "SELECT at, ifnull(name, ''), item, amount "
        "FROM (SELECT * FROM events WHERE table_id = ? ORDER BY at DESC, id DESC LIMIT ?) AS recent "
        "LEFT JOIN characters ON characters.id = character "
        "WHERE character IS NULL OR characters.owner IS NOT NULL ORDER BY at DESC, recent.id DESC",
        (table, count),
    )
    return [Event(*row) for row in rows]


def drop_step(db: Connection, table: int, step: int) -> None:
    db.execute("DELETE FROM events WHERE table_id = ? AND step = ?", (table, step))


def move_table(db: Connection, source: int, target: int) -> None:
    """Their steps would be mistaken for the other table's. What both tables hold is kept once."""
    db.execute(
        "DELETE FROM events WHERE table_id = ?1 AND EXISTS (SELECT 1 FROM events AS held WHERE held.table_id = ?2 "
        "AND (held.at, held.item, held.amount) = (events.at, events.item, events.amount) "
        "AND held.owner IS events.owner)",
        (source, target),
    )
    db.execute("UPDATE events SET table_id = ?2, step = 0 WHERE table_id = ?1", (source, target))


def copy_table(db: Connection, source: int, target: int) -> None:
    """Once the target has its copies of the characters."""
    db.execute(
        "INSERT INTO events SELECT NULL, ?2, step, at, copy.id, events.owner, item, amount FROM events "
        "LEFT JOIN characters AS own ON own.id = character "
        "LEFT JOIN characters AS copy ON copy.table_id = ?2 AND copy.key = own.key "
        "WHERE events.table_id = ?1 AND (character IS NULL OR copy.id IS NOT NULL) ORDER BY events.id",
        (source, target),
    )
