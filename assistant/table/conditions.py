"""The named modifiers of a table."""

from collections.abc import Iterable
from sqlite3 import Connection

from assistant.model.scene_state import NamedModifier


def every(db: Connection, table: int) -> list[NamedModifier]:
    rows = db.execute("SELECT key, name, value, scene_wide FROM conditions WHERE table_id = ?", (table,))
    return [NamedModifier(key, name, value, bool(scene_wide)) for key, name, value, scene_wide in rows]


def names(db: Connection, table: int) -> set[str]:
    return {condition.key for condition in every(db, table)}


def replace_all(db: Connection, table: int, conditions: Iterable[NamedModifier]) -> None:
    db.execute("DELETE FROM conditions WHERE table_id = ?", (table,))
    rows = [(table, each.key, each.name, each.value, each.scene_wide) for each in conditions]
    db.executemany("INSERT INTO conditions VALUES (?, ?, ?, ?, ?)", rows)
