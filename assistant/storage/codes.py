"""Single-use codes that link chats and join accounts, and the wrong guesses at them."""

from sqlite3 import Connection
from typing import Literal, TypeAlias

from assistant.limits import CODE_CHARACTERS, CODE_SECONDS, WRONG_GUESSES
from assistant.model.messages import Address, Incoming
from assistant.model.names import displayable, fold

Purpose: TypeAlias = Literal["link", "join"]

_UNMISTAKABLE = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


def issue(db: Connection, purpose: Purpose, subject: int, maker: Incoming, now: float) -> str:
    """Any earlier code for the same subject stops working."""
    from secrets import choice

    code = "".join(choice(_UNMISTAKABLE) for _ in range(CODE_CHARACTERS))
    values = (code, purpose, subject, now + CODE_SECONDS, maker.network, maker.user, displayable(maker.name))
    db.execute("REPLACE INTO codes VALUES (?, ?, ?, ?, ?, ?, ?, NULL)", values)
    return code


def claim(db: Connection, person_id: int, claimant: int, now: float) -> tuple[Address, str]:
    """Spends a person's code to join accounts. Returns the account that made it, and its name."""
    [(network, user, name)] = db.execute(
        "UPDATE codes SET claimant = ?, expires_at = ? WHERE purpose = 'join' AND subject = ? "
        "RETURNING network, user, name",
        (claimant, now + CODE_SECONDS, person_id),
    )
    return Address(network, "user", user), name


def claimant(db: Connection, person_id: int, now: float) -> int | None:
    query = "SELECT claimant FROM codes WHERE purpose = 'join' AND subject = ? AND expires_at >= ?"
    row = db.execute(query, (person_id, now)).fetchone()
    return row[0] if row else None


def subject_of(db: Connection, purpose: Purpose, typed: str, now: float) -> int | None:
    code = fold(typed).replace(" ", "").upper()
    query = "SELECT subject FROM codes WHERE code = ? AND purpose = ? AND expires_at >= ? AND claimant IS NULL"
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
