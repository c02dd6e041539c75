"""What the assistant's own messages were about, so that a reply to one finds its roll or question."""

from sqlite3 import Connection

from msgspec import Struct

from assistant.model.messages import Incoming, Reply

ASKED_IN = "asked in "
"""Marks the id of a player's message, kept for the thread that may be opened on it."""


class Subject(Struct, frozen=True, gc=False):
    roll_id: int | None = None
    question_id: int | None = None
    undo_step: int | None = None


def keep(db: Connection, reply: Reply, message: str, subject: Subject, now: float) -> None:
    to = reply.to
    db.execute(
        "REPLACE INTO posts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            to.network,
            to.kind,
            to.id,
            message,
            subject.roll_id,
            subject.question_id,
            now,
            subject.undo_step,
            reply.thread,
        ),
    )


def of_thread(db: Connection, incoming: Incoming, person_id: int) -> Subject | None:
    """The roll that a thread was opened on, until the sender has rolled in that thread or been asked something."""
    assert incoming.thread is not None
    root = replied_to(db, incoming, incoming.thread) or replied_to(db, incoming, ASKED_IN + incoming.thread)
    if root is None or root.roll_id is None:
        return None
    later = db.execute(
        "SELECT roll_id, question_id FROM posts WHERE network = ?1 AND kind = 'chat' AND address = ?2 AND thread = ?3 "
        "AND (EXISTS (SELECT 1 FROM rolls WHERE id = roll_id AND person_id = ?4) "
        "OR EXISTS (SELECT 1 FROM questions WHERE id = question_id AND person_id = ?4)) ORDER BY id DESC LIMIT 1",
        (incoming.network, incoming.chat, incoming.thread, person_id),
    ).fetchone()
    return Subject(*later) if later else Subject(root.roll_id)


def replied_to(db: Connection, incoming: Incoming, message: str) -> Subject | None:
    """A private chat also holds what was sent to its user from elsewhere."""
    addresses = [("chat", incoming.chat)]
    if incoming.private or incoming.direct:
        addresses.append(("user", incoming.user))
    for kind, address in addresses:
        row = db.execute(
            "SELECT roll_id, question_id, undo_step FROM posts "
            "WHERE network = ? AND kind = ? AND address = ? AND message = ?",
            (incoming.network, kind, address, message),
        ).fetchone()
        if row:
            return Subject(*row)
    return None


def forget_undo_steps(db: Connection, table_id: int) -> None:
    """Steps are numbered by table, so a chat's old buttons mean nothing at its next one."""
    db.execute(
        "UPDATE posts SET undo_step = NULL WHERE undo_step AND kind = 'chat' "
        "AND (network, address) IN (SELECT network, chat FROM chats WHERE table_id = ?)",
        (table_id,),
    )
