"""Request-use codes that link chats and join accounts, and the wrong guesses at them."""

from sqlite3 import Connection
from typing import Literal, TypeAlias

from assistant.limits import CODE_CHARACTERS, CODE_SECONDS, WRONG_GUESSES
from assistant.model.messages import Incoming
from assistant.model.names import fold

Purpose: TypeAlias = Literal["link", "join"]

_UNMISTAKABLE = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


def issue(db: Connection, purpose: Purpose, subject: int, now: float) -> str:
    """Any earlier code for the same subject stops working."""
    from secrets import choice

    code = "".join(choice(_UNMISTAKABLE) for _ in range(CODE_CHARACTERS))
    db.execute("REPLACE INTO codes VALUES (?, ?, ?, ?)", (code, purpose, subject, now + CODE_SECONDS))
    return code


def subject_of(db: Connection, purpose: Purpose, typed: str, now: float) -> int | None:
    code = fold(typed).replace(" ", "").upper()
    query = "SELECT subject FROM codes WHERE code = ? AND purpose = ? AND expires_at >= ?"
    row = db.execute(query, (code, purpose, now)).fetchone()
    return row[0] if row else None


def withdraw(db: Connection, purpose: Purpose, subject: int) -> None:
    db.execute("DELETE FROM codes WHERE purpose = ? AND subject = ?", (purpose, subject))


def guessed_too_often(db: Connection, incoming: Incoming, chat_id: int, now: float) -> bool:
    (guesses,) = db.execute(
        "SELECT count(*) FROM wrong_guesses WHERE at > ? AND (chat_id = ? OR (network = ? AND user = ?))",
        (now - CODE_SECONDS, chat_id, incoming.network, incoming.user),
    ).fetchone()
    return bool(guesses >= WRONG_GUESSES)


def note_wrong_guess(db: Connection, incoming: Incoming, chat_id: int, now: float) -> None:
    db.execute("INSERT INTO wrong_guesses VALUES (?, ?, ?, ?)", (incoming.network, incoming.user, chat_id, now))
