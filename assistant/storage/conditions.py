"""The named modifiers of a table."""

from collections.abc import Iterable
from sqlite3 import Connection

from assistant.model.table_state import NamedModifier
from assistant.storage.memo import remembered

COLUMNS = "key, name, value, scene_wide, synonyms, only_on"


def every(db: Connection, table: int) -> list[NamedModifier]:
    rows = db.execute(f"SELECT {COLUMNS} FROM conditions WHERE table_id = ?", (table,))
    return [
        NamedModifier(key, name, value, bool(scene_wide), _split(synonyms), _split(only_on))
        for key, name, value, scene_wide, synonyms, only_on in rows
    ]


@remembered("cast")
def names(db: Connection, table: int) -> frozenset[str]:
    return frozenset(name for condition in every(db, table) for name in (condition.key, *condition.synonyms))


def replace_all(db: Connection, table: int, conditions: Iterable[NamedModifier]) -> None:
    db.execute("DELETE FROM conditions WHERE table_id = ?", (table,))
    rows = [
        (table, each.key, each.name, each.value, each.scene_wide, ",".join(each.synonyms), ",".join(each.only_on))
        for each in conditions
    ]
    db.executemany("INSERT INTO conditions VALUES (?, ?, ?, ?, ?, ?, ?)", rows)


def _split(listed: str) -> tuple[str, ...]:
    return tuple(listed.split(",")) if listed else ()
