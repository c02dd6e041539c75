"""What the assistant's own messages were about, so that a reply to one finds its roll or question."""

from sqlite3 import Connection

from msgspec import Struct

from assistant.model.messages import Address, Incoming


class Subject(Struct, frozen=True, gc=False):
    roll_id: int | None = None
    question_id: int | None = None
    undo_step: int | None = None


def keep(db: Connection, to: Address, message: str, subject: Subject, now: float) -> None:
    db.execute(
        "REPLACE INTO posts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
        (to.network, to.kind, to.id, message, subject.roll_id, subject.question_id, now, subject.undo_step),
    )


def replied_to(db: Connection, incoming: Incoming) -> Subject | None:
    """A private chat also holds what was sent to its user from elsewhere."""
    addresses = [("chat", incoming.chat)]
    if incoming.private or incoming.direct:
        addresses.append(("user", incoming.user))
    for kind, address in addresses:
        row = db.execute(
            "SELECT roll_id, question_id, undo_step FROM posts "
            "WHERE network = ? AND kind = ? AND address = ? AND message = ?",
            (incoming.network, kind, address, incoming.reply_to),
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
