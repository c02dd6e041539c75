"""The undo log: what each recent change replaced."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import TypeAlias

from msgspec import Struct, json

from assistant.limits import DELETED_SHEET_DAYS, UNDO_BYTES, UNDO_STEPS
from assistant.model.papers import Paper
from assistant.model.sheet import Sheet
from assistant.model.table_state import NamedModifier, SavedRoll, Turns
from assistant.storage import events, papers

_SLIGHT_BYTES = UNDO_BYTES // UNDO_STEPS // 10
"""A change so small is not worth adding up the log for."""


class EarlierSheet(Struct, frozen=True, tag=True):
    """No `sheet` means that the change created the character."""

    character: int
    rank: int
    sheet: Sheet | None
    hidden: bool = False


class EarlierSavedRoll(Struct, frozen=True, tag=True):
    key: str
    roll: SavedRoll | None


class EarlierConditions(Struct, frozen=True, tag=True):
    conditions: list[NamedModifier]


class EarlierTurns(Struct, frozen=True, tag=True):
    turns: Turns | None
    passed: bool
    """The change only passed the turn on, which the acting player may do too."""


class EarlierPaper(Struct, frozen=True, tag=True):
    paper: Paper
    is_new: bool = False
    """The change made this paper, and there was none before."""


Earlier: TypeAlias = EarlierSheet | EarlierSavedRoll | EarlierConditions | EarlierTurns | EarlierPaper


class Change(Struct, frozen=True):
    """`owner` is whose the changed thing was: nobody's for an NPC and for the table's own things."""

    earlier: Earlier
    owner: int | None = None
    deleted: str = ""
    """The key of the sheet, if the change deleted one."""

    @property
    def subject(self) -> str:
        match self.earlier:
            case EarlierSheet(character):
                return f"sheet {character}"
            case EarlierSavedRoll(key):
                return f"roll {self.owner} {key}"
            case EarlierPaper(paper):
                return f"paper {papers.place(paper)}"
            case _:
                return type(self.earlier).__name__


class UndoStep(Struct, frozen=True):
    """The changes of one message."""

    number: int
    person: int
    at: float
    follows: int | None = None
    """For a fight's books: the step that made this one due, or 0."""


def next_step(db: Connection, table: int) -> int:
    """A number is never given twice, even after an undo, so that an old button cannot take back a newer change."""
    query = (
        "UPDATE tables SET undo_steps = "
        "1 + max(undo_steps, (SELECT ifnull(max(step), 0) FROM changes WHERE table_id = ?1)) "
        "WHERE id = ?1 RETURNING undo_steps"
    )
    [(number,)] = db.execute(query, (table,))
    return int(number)


def record(db: Connection, table: int, step: UndoStep, changes: Iterable[Change]) -> None:
    """A step keeps the first state of whatever it changes twice. A deleted sheet outlasts the other changes."""
    rows = [
        (
            table,
            step.number,
            each.subject,
            step.person,
            each.owner,
            json.encode(each.earlier),
            step.at,
            each.deleted,
            step.follows,
        )
        for each in changes
    ]
    db.executemany("INSERT OR IGNORE INTO changes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
    db.execute(
        "DELETE FROM changes WHERE table_id = ? AND step <= ? AND (deleted = '' OR at < ?)",
        (table, step.number - UNDO_STEPS, step.at - DELETED_SHEET_DAYS * 24 * 3600),
    )
    if sum(len(row[5]) for row in rows) < _SLIGHT_BYTES:
        return
    db.execute(
        "DELETE FROM changes WHERE table_id = ?1 AND deleted = '' AND step < ?2 AND step <= (SELECT max(step) FROM "
        "(SELECT step, sum(size) OVER (ORDER BY step DESC) AS since FROM "
        "(SELECT step, sum(length(earlier)) AS size FROM changes WHERE table_id = ?1 AND deleted = '' GROUP BY step)) "
        "WHERE since > ?3)",
        (table, step.number, UNDO_BYTES),
    )


def latest(db: Connection, table: int) -> UndoStep | None:
    return _latest(db, table, "1")


def numbered(db: Connection, table: int, step: int) -> UndoStep | None:
    return _latest(db, table, "step = ?", step)


def latest_by(db: Connection, table: int, person: int, ownerless_since: float | None = None) -> UndoStep | None:
    """With a time, also anyone's change since then to what belongs to no player."""
    return _latest(db, table, "person = ? OR (owner IS NULL AND at >= ?)", person, ownerless_since)


def latest_to_sheet(db: Connection, table: int, character: int) -> UndoStep | None:
    return _latest(db, table, "subject = ?", f"sheet {character}")


def deletion_of(db: Connection, table: int, key: str) -> UndoStep | None:
    return _latest(db, table, "deleted = ? AND deleted != ''", key)


def _latest(db: Connection, table: int, clause: str, *values: object) -> UndoStep | None:
    query = (
        f"SELECT step, person, at, follows FROM changes WHERE table_id = ? AND ({clause}) ORDER BY step DESC LIMIT 1"
    )
    row = db.execute(query, (table, *values)).fetchone()
    return UndoStep(*row) if row else None


def of_step(db: Connection, table: int, step: int) -> list[Change]:
    rows = db.execute("SELECT earlier, owner FROM changes WHERE table_id = ? AND step = ?", (table, step))
    return [Change(json.decode(earlier, type=Earlier), owner) for earlier, owner in rows]


def sheets_of(db: Connection, table: int, step: int) -> list[int]:
    rows = db.execute("SELECT subject FROM changes WHERE table_id = ? AND step = ?", (table, step))
    return [int(subject.removeprefix("sheet ")) for (subject,) in rows if subject.startswith("sheet ")]


def with_sequels(db: Connection, table: int, step: int) -> list[int]:
    """The step, and all that followed from it, in order."""
    steps = [step]
    query = "SELECT DISTINCT step, follows FROM changes WHERE table_id = ? AND step > ? ORDER BY step"
    for later, follows in db.execute(query, (table, step)).fetchall():
        steps += [later] * (follows in steps and later not in steps)
    return steps


def has_sequel(db: Connection, table: int, step: int, character: int) -> bool:
    return _latest(db, table, "follows = ? AND subject = ?", step, f"sheet {character}") is not None


def has_helped(db: Connection, table: int, person: int, since: int) -> bool:
    """Whether, after that step, they have made a move on another player's sheet, as healing is."""
    return _latest(db, table, "step > ?2 AND follows = 0 AND person = ?3 AND owner != ?3", since, person) is not None


def overtaken(db: Connection, table: int, steps: list[int]) -> bool:
    """Whether something that these steps changed has been changed again by another."""
    query = (
        "SELECT later.step FROM changes AS this JOIN changes AS later USING (table_id, subject) "
        "WHERE table_id = ? AND this.step = ? AND later.step > this.step"
    )
    return any(later not in steps for step in steps for (later,) in db.execute(query, (table, step)).fetchall())


def drop_step(db: Connection, table: int, step: int) -> None:
    db.execute("DELETE FROM changes WHERE table_id = ? AND step = ?", (table, step))
    events.drop_step(db, table, step)
