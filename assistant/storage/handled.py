"""The messages that were acted on, so that none is acted on twice."""

from sqlite3 import Connection

from msgspec import msgpack
from msgspec.structs import replace

from assistant.model.messages import Answer

_encode = msgpack.Encoder().encode


def keep(db: Connection, chat_id: int, message: str, person_id: int, answer: Answer, now: float) -> None:
    """Files are left out: they are large, and can be asked for again."""
    if any(reply.files for reply in answer.replies):
        answer = replace(answer, replies=tuple(replace(reply, files=()) for reply in answer.replies))
    db.execute(
        "INSERT INTO handled (chat_id, message, person_id, at, answer) VALUES (?, ?, ?, ?, ?)",
        (chat_id, message, person_id, now, _encode(answer)),
    )


def first_answer(db: Connection, handled_id: int) -> tuple[int, Answer | None]:
    """Who sent the message, and its answer unless that was erased."""
    person_id, answer = db.execute("SELECT person_id, answer FROM handled WHERE id = ?", (handled_id,)).fetchone()
    return person_id, msgpack.decode(answer, type=Answer) if answer else None
