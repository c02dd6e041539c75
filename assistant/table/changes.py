"""The undo log: what each recent change replaced."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import TypeAlias

from msgspec import Struct, json

from assistant.model.scene_state import NamedModifier, SavedRoll, Turns
from assistant.model.sheet import Sheet
from assistant.rules.limits import UNDO_STEPS


class EarlierSheet(Struct, frozen=True, tag=True):
    """No `sheet` means that the change created the character."""

    character: int
    rank: int
    sheet: Sheet | None


class EarlierSavedRoll(Struct, frozen=True, tag=True):
    key: str
    roll: SavedRoll | None


class EarlierConditions(Struct, frozen=True, tag=True):
    conditions: list[NamedModifier]


class EarlierTurns(Struct, frozen=True, tag=True):
    turns: Turns | None
    passed: bool
    """The change only passed the turn on, which the acting player may do too."""


Earlier: TypeAlias = EarlierSheet | EarlierSavedRoll | EarlierConditions | EarlierTurns


class Change(Struct, frozen=True):
    """`owner` is whose the changed thing was: nobody's for an NPC and for the table's own things."""

    earlier: Earlier
    owner: int | None = None

    @property
    def subject(self) -> str:
        match self.earlier:
            case EarlierSheet(character):
                return f"sheet {character}"
            case EarlierSavedRoll(key):
                return f"roll {self.owner} {key}"
            case _:
                return type(self.earlier).__name__


def record(db: Connection, table: int, person: int, changes: Iterable[Change]) -> None:
    step = (latest_step(db, table) or 0) + 1
    rows = [(table, step, change.subject, person, change.owner, json.encode(change.earlier)) for change in changes]
    db.executemany("INSERT OR IGNORE INTO changes VALUES (?, ?, ?, ?, ?, ?)", rows)
    db.execute("DELETE FROM changes WHERE table_id = ? AND step <= ?", (table, step - UNDO_STEPS))


def latest_step(db: Connection, table: int, person: int | None = None) -> int | None:
    query = "SELECT max(step) FROM changes WHERE table_id = ? AND person = coalesce(?, person)"
    step: int | None = db.execute(query, (table, person)).fetchone()[0]
    return step


def of_step(db: Connection, table: int, step: int) -> list[Change]:
    rows = db.execute("SELECT earlier, owner FROM changes WHERE table_id = ? AND step = ?", (table, step))
    return [Change(json.decode(earlier, type=Earlier), owner) for earlier, owner in rows]


def overtaken(db: Connection, table: int, step: int) -> bool:
    """Whether something that this step changed has been changed again."""
    query = (
        "SELECT 1 FROM changes AS this JOIN changes AS later USING (table_id, subject) "
        "WHERE table_id = ? AND this.step = ? AND later.step > this.step"
    )
    return db.execute(query, (table, step)).fetchone() is not None


def drop_step(db: Connection, table: int, step: int) -> None:
    db.execute("DELETE FROM changes WHERE table_id = ? AND step = ?", (table, step))
