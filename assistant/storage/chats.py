"""Chats, and the settings of their tables."""

from functools import lru_cache
from sqlite3 import Connection

from msgspec import Struct, json

from assistant.limits import UNKNOWN_COMMAND_SECONDS
from assistant.model.messages import Address
from assistant.model.result import HouseRules


class Chat(Struct, frozen=True):
    id: int
    table_id: int
    network: str
    chat: str
    title: str
    lang: str | None
    """The chat's setting, else the language last spoken there."""
    thread: str | None

    @property
    def address(self) -> Address:
        return Address(self.network, "chat", self.chat)

    @property
    def place(self) -> str:
        return place(self.network, self.title)


def place(network: str, title: str | None) -> str:
    return f"{title} ({network.capitalize()})" if title else network.capitalize()


_CHAT = "SELECT id, table_id, network, chat, title, ifnull(lang, last_lang), thread FROM chats"


def at_table(db: Connection, table_id: int) -> list[Chat]:
    return [Chat(*row) for row in db.execute(f"{_CHAT} WHERE table_id = ? AND NOT gone ORDER BY id", (table_id,))]


def find(db: Connection, network: str, chat: str) -> Chat | None:
    row = db.execute(f"{_CHAT} WHERE network = ? AND chat = ?", (network, chat)).fetchone()
    return Chat(*row) if row else None


def has_a_group(db: Connection, table_id: int) -> bool:
    return (
        db.execute("SELECT 1 FROM chats WHERE table_id = ? AND private_to IS NULL", (table_id,)).fetchone() is not None
    )


def table_name(db: Connection, table_id: int) -> str:
    return " + ".join(chat.place for chat in at_table(db, table_id))


def set_language(db: Connection, chat_id: int, lang: str | None) -> None:
    db.execute("UPDATE chats SET lang = ? WHERE id = ?", (lang, chat_id))


def set_gone(db: Connection, network: str, chat: str, gone: bool) -> None:
    """The table of a chat that removed the assistant is kept, for when it is added again."""
    db.execute("UPDATE chats SET gone = (? OR moved) WHERE network = ? AND chat = ?", (gone, network, chat))


def note_outage(db: Connection, chat_id: int, sent_at: float, now: float) -> bool:
    """Whether the chat has yet to be told of the outage in which a message was sent."""
    statement = "UPDATE chats SET outage_told_at = ? WHERE id = ? AND outage_told_at < ?"
    return db.execute(statement, (now, chat_id, sent_at)).rowcount > 0


def note_unknown_command(db: Connection, chat_id: int, now: float) -> bool:
    """Whether the chat has gone long enough without being told of one."""
    statement = "UPDATE chats SET unknown_command_at = ? WHERE id = ? AND unknown_command_at <= ?"
    return db.execute(statement, (now, chat_id, now - UNKNOWN_COMMAND_SECONDS)).rowcount > 0


@lru_cache(maxsize=64)
def house_rules(stored: str | None) -> HouseRules:
    return json.decode(stored or "{}", type=HouseRules)


def set_options(db: Connection, table_id: int, house: HouseRules, relay: bool) -> None:
    db.execute("UPDATE tables SET house = ?, relay = ? WHERE id = ?", (json.encode(house).decode(), relay, table_id))


def gm_of(db: Connection, table_id: int) -> int | None:
    gm_id: int | None = db.execute("SELECT gm_id FROM tables WHERE id = ?", (table_id,)).fetchone()[0]
    return gm_id


def set_gm(db: Connection, table_id: int, person_id: int | None) -> None:
    db.execute("UPDATE tables SET gm_id = ? WHERE id = ?", (person_id, table_id))
