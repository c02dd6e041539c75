"""The phrases that each player has saved under a name."""

from collections.abc import Mapping
from sqlite3 import Connection

from assistant.model.table_state import SavedRoll
from assistant.storage.memo import remembered


def every(db: Connection, table: int, person: int) -> dict[str, SavedRoll]:
    rows = db.execute("SELECT key, name, phrase FROM saved_rolls WHERE person = ? AND table_id = ?", (person, table))
    return {key: SavedRoll(name, phrase) for key, name, phrase in rows}


@remembered("seats")
def phrases(db: Connection, table: int, person: int) -> Mapping[str, str]:
    return {key: roll.phrase for key, roll in every(db, table, person).items()}


def put(db: Connection, table: int, person: int, key: str, roll: SavedRoll | None) -> None:
    if roll is None:
        db.execute("DELETE FROM saved_rolls WHERE person = ? AND table_id = ? AND key = ?", (person, table, key))
    else:
        db.execute("REPLACE INTO saved_rolls VALUES (?, ?, ?, ?, ?)", (person, table, key, roll.name, roll.phrase))
