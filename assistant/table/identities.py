"""Making one person of two, and erasing one."""

from sqlite3 import Connection

from msgspec import json

from assistant.table import belongings, characters, codes, rolls

_THEIR_TABLES = "SELECT table_id FROM members WHERE person_id = :person"
# A private chat can act on any table of its person's.
_CHATS_THAT_SEE_THEM = (
    f"SELECT id FROM chats WHERE table_id IN ({_THEIR_TABLES}) "
    f"OR private_to IN (SELECT person_id FROM members WHERE table_id IN ({_THEIR_TABLES}))"
)


def join(db: Connection, kept: int, absorbed: int) -> None:
    belongings.join_people(db, kept, absorbed)
    ids = {"kept": kept, "person": absorbed}
    rolls.join_secrets(db, kept, absorbed)
    for kind, column in (
        ("accounts", "person_id"),
        ("members", "person_id"),
        ("presences", "person_id"),
        ("rolls", "person_id"),
        ("questions", "person_id"),
        ("questions", "asker_id"),
        ("handled", "person_id"),
        ("outbox", "person_id"),
        ("tables", "gm_id"),
        ("chats", "private_to"),
    ):
        db.execute(f"UPDATE OR IGNORE {kind} SET {column} = :kept WHERE {column} = :person", ids)
    db.execute(
        "UPDATE people SET picked_table = ifnull(picked_table, (SELECT picked_table FROM people WHERE id = :person)) "
        "WHERE id = :kept",
        ids,
    )
    db.execute("DELETE FROM people WHERE id = :person", ids)
    codes.withdraw(db, "join", absorbed)


def erase(db: Connection, person_id: int) -> None:
    """The foreign keys take the accounts, sheets, rolls and questions; this finds what merely mentions the person."""
    for table_id, name in db.execute("SELECT table_id, name FROM members WHERE person_id = ?", (person_id,)).fetchall():
        played = [character.sheet.name for character in characters.every(db, table_id) if character.owner == person_id]
        for known_as in filter(None, (name, *played)):
            _unname(db, table_id, known_as)
    accounts = "(network, address) IN (SELECT network, user FROM accounts WHERE person_id = :person) AND kind = 'user'"
    private_chats = "(SELECT network, chat FROM chats WHERE private_to = :person)"
    addressed = f"({accounts}) OR (kind = 'chat' AND (network, address) IN {private_chats})"
    for statement in (
        f"DELETE FROM rolls WHERE keeper = :person AND table_id IN ({_THEIR_TABLES})",
        f"DELETE FROM outbox WHERE person_id = :person OR {addressed}",
        f"DELETE FROM posts WHERE {addressed}",
        # Any answer at their tables may quote them. The ids stay, so that nothing is rolled again.
        f"UPDATE handled SET answer = NULL WHERE chat_id IN ({_CHATS_THAT_SEE_THEM})",
        "UPDATE handled SET answer = NULL, person_id = 0 WHERE person_id = :person",
        "DELETE FROM tables WHERE id IN (SELECT table_id FROM chats WHERE private_to = :person) "
        "AND NOT EXISTS (SELECT 1 FROM chats WHERE table_id = tables.id AND private_to IS NOT :person)",
        "DELETE FROM chats WHERE private_to = :person",
        "DELETE FROM people WHERE id = :person",
    ):
        db.execute(statement, {"person": person_id})
    codes.withdraw(db, "join", person_id)


def _unname(db: Connection, table_id: int, name: str) -> None:
    """Contests and party rolls belong to others, and stay without the name."""
    named = f'"who":{json.encode(name).decode()}'
    for kind, column in (("rolls", "play"), ("questions", "pending")):
        db.execute(
            f"""UPDATE {kind} SET {column} = replace({column}, ?1, '"who":"👤"') """
            f"WHERE table_id = ?2 AND instr({column}, ?1)",
            (named, table_id),
        )
