"""What waits for one person's answer: a missing number, a called roll, a challenge or a confirmation."""

from msgspec import Struct, json

from assistant.limits import OPEN_QUESTIONS_PER_PERSON
from assistant.model.requests import AnyRequest, Challenge
from assistant.model.result import Path
from assistant.model.sheet import Sheet
from assistant.storage.database import Database


class Pending(Struct, frozen=True, omit_defaults=True):
    """Stored as JSON under these field names: add to them, never rename."""

    kind: str
    """Either "number", "call", or the name of a feature's follow-up."""
    request: AnyRequest | None = None
    path: Path = ()
    """Where the number goes in `request`."""
    secret: bool = False
    challenge: Challenge | None = None
    """Set when `request` is one side of it."""
    accepted: bool = False
    """That side is the one who was challenged."""
    around: tuple[str, str] | None = None
    """An unclear message, before and after the piece that the answer replaces."""
    answers: tuple[str, ...] = ()
    tells_outcome: bool = False
    draft: Sheet | None = None
    """A sheet in the making."""


class OpenQuestion(Struct, frozen=True):
    id: int
    table_id: int
    person_id: int
    asker_id: int
    chat_id: int
    asked_at: float
    pending: Pending


# Telegram dates messages in whole seconds, and a pressed button by our own clock.
_CLOCK_SLACK_SECONDS = 2
_QUESTION = "SELECT id, table_id, person_id, asker_id, chat_id, asked_at, pending FROM questions"


def put(
    db: Database, table_id: int, person_id: int, asker_id: int, chat_id: int, at: float, wait: float, pending: Pending
) -> int:
    """For `wait` seconds it can be answered without replying to it."""
    db.execute(
        "DELETE FROM questions WHERE id IN "
        "(SELECT id FROM questions WHERE person_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (person_id, OPEN_QUESTIONS_PER_PERSON - 1),
    )
    inserted = db.execute(
        "INSERT INTO questions (table_id, person_id, asker_id, chat_id, asked_at, bare_until, pending) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)",
        (table_id, person_id, asker_id, chat_id, at, at + wait, json.encode(pending).decode()),
    )
    return inserted.lastrowid or 0


def by_id(db: Database, question_id: int) -> OpenQuestion | None:
    return next(iter(_select(db, "id = ?", question_id)), None)


def current(db: Database, person_id: int, at: float) -> list[OpenQuestion]:
    """Those that a message sent at that time may answer without replying to them, newest first."""
    clause = "person_id = ? AND bare_until > ? AND asked_at <= ? ORDER BY id DESC"
    return _select(db, clause, person_id, at, at + _CLOCK_SLACK_SECONDS)


def of_kind(db: Database, person_id: int, kind: str) -> list[OpenQuestion]:
    """However old, newest first."""
    return [each for each in _select(db, "person_id = ? ORDER BY id DESC", person_id) if each.pending.kind == kind]


def with_a_draft(db: Database, person_id: int, table_id: int | None) -> OpenQuestion | None:
    """However old, at that table or at any."""
    asked = _select(db, "person_id = ? ORDER BY id DESC", person_id)
    return next((each for each in asked if each.pending.draft and table_id in (None, each.table_id)), None)


def lapsed_draft(db: Database, person_id: int) -> OpenQuestion | None:
    """At any table, unless it was set aside."""
    asked = _select(db, "person_id = ? AND bare_until > 0 ORDER BY id DESC", person_id)
    return next((each for each in asked if each.pending.draft), None)


def amend(db: Database, question: OpenQuestion, pending: Pending) -> None:
    db.execute("UPDATE questions SET pending = ? WHERE id = ?", (json.encode(pending).decode(), question.id))


def calls_at(db: Database, table_id: int, since: float) -> list[OpenQuestion]:
    """Called rolls and challenges, oldest first."""
    recent = _select(db, "table_id = ? AND asked_at >= ? ORDER BY id", table_id, since)
    return [each for each in recent if each.pending.kind in ("call", "challenge")]


def renew(db: Database, question: OpenQuestion, until: float) -> None:
    db.execute("UPDATE questions SET bare_until = ? WHERE id = ?", (until, question.id))


def close(db: Database, question: OpenQuestion) -> None:
    db.execute("DELETE FROM questions WHERE id = ?", (question.id,))


def set_aside(db: Database, question: OpenQuestion) -> None:
    """From now on only a reply to it answers it."""
    db.execute("UPDATE questions SET bare_until = 0 WHERE id = ?", (question.id,))


def _select(db: Database, clause: str, *values: float) -> list[OpenQuestion]:
    rows = db.execute(f"{_QUESTION} WHERE {clause}", values)
    return [
        OpenQuestion(question_id, table_id, person_id, asker_id, chat_id, at, db.decoded(pending, Pending))
        for question_id, table_id, person_id, asker_id, chat_id, at, pending in rows
    ]
