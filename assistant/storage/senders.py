"""Where a message comes from: its chat, table and sender."""

from sqlite3 import Connection
from typing import Any

from msgspec import Struct

from assistant.model.messages import Incoming
from assistant.model.names import displayable
from assistant.storage.memo import remembered


class Sender(Struct, gc=False):
    """Ids are 0 for what has not been seen yet. `table_id` is the table acted on, `home_id` the chat's own."""

    chat_id: int
    home_id: int
    title: str | None
    private_to: int | None
    chat_lang: str | None
    chat_last_lang: str | None
    thread: str | None
    gone: bool
    person_id: int
    person_lang: str | None
    table_id: int
    gm_id: int | None
    house: str | None
    relay: bool
    linked: bool
    name: str | None
    member_chat_id: int | None
    member_user: str | None
    is_in_play: bool
    has_questions: bool
    guest: bool
    has_hidden: bool
    alias: str | None
    has_turns: bool
    handled_id: int | None = None


# A picked table counts only in a private chat that is linked to nothing, and only for one of its members.
# With none picked, and nothing of its own, a private chat acts on the table of its person's newest character.
_SEAT = """
SELECT ifnull(c.id, 0), ifnull(c.table_id, 0), c.title, c.private_to, c.lang, c.last_lang, c.thread, c.gone,
       ifnull(p.id, 0), p.lang, ifnull(t.id, 0), t.gm_id, t.house, t.relay, t.linked, m.name, m.chat_id, m.user,
       t.gm_id IS NOT NULL OR EXISTS (SELECT 1 FROM characters WHERE table_id = t.id)
           OR EXISTS (SELECT 1 FROM conditions WHERE table_id = t.id) OR o.table_id IS NOT NULL,
       EXISTS (SELECT 1 FROM questions WHERE person_id = p.id),
       c.guest,
       EXISTS (SELECT 1 FROM characters WHERE table_id = t.id AND key GLOB '#*'),
       a.alias, o.table_id IS NOT NULL
FROM (SELECT 1)
LEFT JOIN chats c ON c.network = ?1 AND c.chat = ?2
LEFT JOIN accounts a ON a.network = ?1 AND a.user = ?3
LEFT JOIN people p ON p.id = a.person_id
LEFT JOIN tables t ON t.id = CASE
    WHEN ?4 AND NOT EXISTS (SELECT 1 FROM tables WHERE id = c.table_id AND linked)
    THEN ifnull((SELECT table_id FROM presences JOIN chats ON id = chat_id
                 WHERE person_id = p.id AND table_id = coalesce(?5, p.picked_table, (
                     SELECT table_id FROM characters WHERE owner = p.id AND NOT p.stays_home
                     AND NOT EXISTS (SELECT 1 FROM characters WHERE table_id = c.table_id)
                     AND NOT EXISTS (SELECT 1 FROM saved_rolls WHERE table_id = c.table_id)
                     ORDER BY id DESC LIMIT 1))), c.table_id)
    ELSE c.table_id END
LEFT JOIN members m ON m.table_id = t.id AND m.person_id = p.id
LEFT JOIN turn_orders o ON o.table_id = t.id
"""


def find(db: Connection, incoming: Incoming, table_id: int | None = None) -> Sender:
    """`table_id` stands in for the table that a private chat has picked."""
    if incoming.private:
        values = (incoming.network, incoming.chat, incoming.user, True, table_id)
        sender = Sender(*db.execute(_SEAT, values).fetchone())
    else:
        sender = Sender(*_seat_in_a_group(db, incoming.network, incoming.chat, incoming.user))
    if incoming.id is not None and sender.chat_id:
        row = db.execute("SELECT id FROM handled WHERE chat_id = ? AND message = ?", (sender.chat_id, incoming.id))
        sender.handled_id = next(iter(row.fetchall()), (None,))[0]
    return sender


@remembered("seats")
def _seat_in_a_group(db: Connection, network: str, chat: str, user: str) -> Any:
    return db.execute(_SEAT, (network, chat, user, False, None)).fetchone()


def take(db: Connection, incoming: Incoming, sender: Sender, lang: str) -> Sender:
    """Registers whatever is new about the chat and the sender. Usually nothing is, and nothing is written."""
    if not (sender.chat_id and sender.person_id):
        if not sender.chat_id:
            db.execute(
                "INSERT INTO chats (network, chat, table_id) VALUES (?, ?, ?)",
                (incoming.network, incoming.chat, db.execute("INSERT INTO tables DEFAULT VALUES").lastrowid),
            )
        if not sender.person_id:
            db.execute(
                "INSERT INTO accounts (network, user, person_id) VALUES (?, ?, ?)",
                (incoming.network, incoming.user, db.execute("INSERT INTO people DEFAULT VALUES").lastrowid),
            )
        sender = find(db, incoming)
    if incoming.alias and (alias := incoming.alias.casefold()) != sender.alias:
        # An alias that was given up may have gone to someone else.
        db.execute(
            "UPDATE accounts SET alias = '' WHERE network = ? AND alias = ? AND alias != ''", (incoming.network, alias)
        )
        db.execute(
            "UPDATE accounts SET alias = ? WHERE network = ? AND user = ?", (alias, incoming.network, incoming.user)
        )
    title = displayable(incoming.chat_title) or sender.title
    chat = (title, sender.person_id if incoming.private else None, lang, incoming.thread)
    if sender.gone or chat != (sender.title, sender.private_to, sender.chat_last_lang, sender.thread):
        db.execute(
            "UPDATE chats SET title = ?, private_to = ?, last_lang = ?, thread = ?, gone = moved WHERE id = ?",
            (*chat, sender.chat_id),
        )
        sender.title = title
    name = displayable(incoming.name) or sender.name or ""
    member = (name, sender.chat_id, incoming.user)
    if sender.table_id == sender.home_id and member != (sender.name, sender.member_chat_id, sender.member_user):
        db.execute(
            "INSERT INTO members VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE "
            "SET name = excluded.name, chat_id = excluded.chat_id, network = excluded.network, user = excluded.user, "
            "anonymous = excluded.anonymous",
            (
                sender.table_id,
                sender.person_id,
                name,
                sender.chat_id,
                incoming.network,
                incoming.user,
                incoming.anonymous,
            ),
        )
        if not incoming.anonymous:
            db.execute("INSERT OR IGNORE INTO presences VALUES (?, ?)", (sender.person_id, sender.chat_id))
    sender.name = name
    return sender
