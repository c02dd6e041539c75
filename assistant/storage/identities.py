"""Making one person of two, and erasing one."""

import re
from functools import cache
from typing import Any

from msgspec import Struct, json, structs
from msgspec.structs import replace

from assistant.storage import characters, codes, merging, people, rolls
from assistant.storage.database import Database
from assistant.storage.questions import Pending
from assistant.storage.rolls import Play

_NOBODY = "👤"
_THEIR_TABLES = "SELECT table_id FROM members WHERE person_id = :person"
# A private chat can act on any table of its person's.
_CHATS_THAT_SEE_THEM = (
    f"SELECT id FROM chats WHERE table_id IN ({_THEIR_TABLES}) "
    f"OR private_to IN (SELECT person_id FROM members WHERE table_id IN ({_THEIR_TABLES}))"
)


def join(db: Database, kept: int, absorbed: int) -> None:
    merging.join_people(db, kept, absorbed)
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
        ("known_names", "person"),
    ):
        db.execute(f"UPDATE OR IGNORE {kind} SET {column} = :kept WHERE {column} = :person", ids)
    db.execute(
        "UPDATE people SET picked_table = ifnull(picked_table, (SELECT picked_table FROM people WHERE id = :person)) "
        "WHERE id = :kept",
        ids,
    )
    db.execute("DELETE FROM people WHERE id = :person", ids)
    codes.withdraw(db, "join", absorbed)


def erase(db: Database, person_id: int) -> None:
    """The foreign keys take the accounts, sheets, rolls and questions; this finds what merely mentions the person."""
    former = {name for (name,) in db.execute("SELECT name FROM known_names WHERE person = ?", (person_id,))}
    for (table_id,) in db.execute(_THEIR_TABLES, {"person": person_id}).fetchall():
        bearers = [*characters.owners(db, table_id), *people.names(db, table_id).items()]
        own = {name for person, name in bearers if person == person_id}
        # A name that they gave up may be someone else's now.
        if names := (own | (former - {name for _, name in bearers})) - {""}:
            _unname(db, table_id, person_id, names)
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


def _unname(db: Database, table_id: int, person_id: int, names: set[str]) -> None:
    """Contests and party rolls belong to others, and stay without the names, whichever field holds them."""
    quoted = re.compile("|".join(re.escape(json.encode(name).decode()) for name in names))
    for kind, column, stored in (("rolls", "play", Play), ("questions", "pending", Pending)):
        rows = db.execute(
            f"SELECT id, {column} FROM {kind} WHERE table_id = ? AND person_id != ?", (table_id, person_id)
        )
        for row_id, text in [row for row in rows if quoted.search(row[1])]:
            # Decoding is slow, and needed only for a name that could be one of the format's own words.
            if any(found == found.lower() or f'"type":{found}' in text for found in set(quoted.findall(text))):
                unnamed = json.encode(_without(names, db.decoded(text, stored))).decode()
            else:
                unnamed = quoted.sub(f'"{_NOBODY}"', text)
            db.execute(f"UPDATE {kind} SET {column} = ? WHERE id = ?", (unnamed, row_id))


@cache
def _fields(kind: type[Struct]) -> list[tuple[str, bool]]:
    return [(field.name, field.type in (str, tuple[str, ...])) for field in structs.fields(kind)]


def _without(names: set[str], value: Any, is_text: bool = False) -> Any:
    """Only free text is a name: a player may be called "quick", as a kind of contest is."""
    if isinstance(value, Struct):
        return replace(
            value,
            **{field: _without(names, getattr(value, field), is_text) for field, is_text in _fields(type(value))},
        )
    if isinstance(value, tuple):
        return tuple(_without(names, each, is_text) for each in value)
    return _NOBODY if is_text and value in names else value
