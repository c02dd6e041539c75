"""People, and their places at tables."""

from sqlite3 import Connection

from assistant.model.messages import Address

LEFT = -1
"""In place of the chat of a member who has left one."""


def names(db: Connection, table_id: int) -> dict[int, str]:
    """The table's members, but for those who speak as a chat or a channel."""
    return dict(db.execute("SELECT person_id, name FROM members WHERE table_id = ? AND NOT anonymous", (table_id,)))


def private_address(db: Connection, table_id: int, person_id: int) -> tuple[Address, str | None, str]:
    """The account that a member last used at the table, their language and their name."""
    network, user, lang, name = db.execute(
        "SELECT network, user, lang, name FROM members JOIN people ON id = person_id "
        "WHERE table_id = ? AND person_id = ?",
        (table_id, person_id),
    ).fetchone()
    return Address(network, "user", user), lang, name


def of_account(db: Connection, network: str, user: str) -> int | None:
    row = db.execute("SELECT person_id FROM accounts WHERE network = ? AND user = ?", (network, user)).fetchone()
    return row[0] if row else None


def by_alias(db: Connection, network: str, alias: str) -> str | None:
    query = "SELECT user FROM accounts WHERE network = ? AND alias = ? AND alias != ''"
    row = db.execute(query, (network, alias.casefold())).fetchone()
    return row[0] if row else None


def name_at(db: Connection, table_id: int, network: str, user: str) -> str:
    query = "SELECT name FROM members WHERE table_id = ? AND person_id = ?"
    row = db.execute(query, (table_id, of_account(db, network, user))).fetchone()
    return row[0] if row else ""


def seat(db: Connection, table_id: int, network: str, user: str, name: str) -> int:
    """For someone who is named before they have spoken. It gives their private chat no access to the table."""
    person_id = of_account(db, network, user)
    if person_id is None:
        person_id = db.execute("INSERT INTO people DEFAULT VALUES").lastrowid or 0
        db.execute("INSERT INTO accounts (network, user, person_id) VALUES (?, ?, ?)", (network, user, person_id))
    db.execute("INSERT OR IGNORE INTO members VALUES (?, ?, ?, 0, ?, ?, 0)", (table_id, person_id, name, network, user))
    return person_id


def last_seat(db: Connection, table_id: int, person_id: int) -> tuple[int, str, str]:
    """The chat, network and account from which a member last spoke. The chat is 0 if they never have."""
    query = "SELECT chat_id, network, user FROM members WHERE table_id = ? AND person_id = ?"
    chat_id, network, user = db.execute(query, (table_id, person_id)).fetchone() or (0, "", "")
    return chat_id, network, user


def has_left(db: Connection, table_id: int, person_id: int) -> bool:
    query = "SELECT 1 FROM presences JOIN chats ON id = chat_id WHERE person_id = ? AND table_id = ?"
    return last_seat(db, table_id, person_id)[0] == LEFT and not db.execute(query, (person_id, table_id)).fetchone()


def set_language(db: Connection, person_id: int, lang: str) -> None:
    db.execute("UPDATE people SET lang = ? WHERE id = ?", (lang, person_id))


def pick_table(db: Connection, person_id: int, table_id: int | None) -> None:
    db.execute("UPDATE people SET picked_table = ?1, stays_home = ?1 IS NULL WHERE id = ?2", (table_id, person_id))


def shared_tables(db: Connection, person_id: int) -> list[int]:
    """The tables of the groups in which the person has played, and the assistant still is."""
    rows = db.execute(
        "SELECT DISTINCT table_id FROM presences JOIN chats ON id = chat_id "
        "WHERE person_id = ? AND private_to IS NULL AND NOT gone ORDER BY table_id",
        (person_id,),
    )
    return [table_id for (table_id,) in rows]


def stays_home(db: Connection, person_id: int) -> bool:
    """They have told their private chat to act on no group."""
    return db.execute("SELECT 1 FROM people WHERE id = ? AND stays_home", (person_id,)).fetchone() is not None


def may_join(db: Connection, table_id: int, chat_id: int, person_id: int) -> bool:
    """The chat is still at that table, which has a GM, and they have not left it."""
    query = (
        "SELECT 1 FROM chats JOIN tables ON tables.id = table_id "
        "WHERE chats.id = ? AND table_id = ? AND gm_id IS NOT NULL AND NOT gone"
    )
    return db.execute(query, (chat_id, table_id)).fetchone() is not None and not has_left(db, table_id, person_id)


def join(db: Connection, table_id: int, chat_id: int, person_id: int, network: str, user: str, name: str) -> None:
    db.execute(
        "INSERT OR IGNORE INTO members VALUES (?, ?, ?, ?, ?, ?, 0)",
        (table_id, person_id, name, chat_id, network, user),
    )
    db.execute("INSERT OR IGNORE INTO presences VALUES (?, ?)", (person_id, chat_id))
