"""The sheets of a table. Hidden NPCs are left out, unless `hidden` asks for them too."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from sqlite3 import Connection

from msgspec import json
from msgspec.structs import replace

from assistant.model.names import fold
from assistant.model.sheet import Sheet
from assistant.model.table_state import Character
from assistant.storage.memo import remembered

_decode = json.Decoder(Sheet).decode
_decode_again = lru_cache(maxsize=256)(_decode)
_USUAL_SHEET_BYTES = 4096


# No folded name holds this mark, so a hidden NPC keeps no name from a player, and no refusal gives it away.
HIDDEN = "#"
_SEEN = f"table_id = ? AND (? OR key NOT GLOB '{HIDDEN}*')"
_BORROWED = "SELECT id FROM loans JOIN characters ON id = character WHERE borrower = ?1 AND table_id = ?2"
_OWN = "SELECT id FROM characters WHERE owner = ?1 AND table_id = ?2 AND rank >= 0 ORDER BY rank DESC, id DESC LIMIT 1"
_IN_PLAY = f"id = coalesce(({_BORROWED} AND in_front), ({_OWN}), ({_BORROWED}))"
_BORROWER = "(SELECT borrower FROM loans WHERE character = id)"


def _read_sheet(stored: bytes) -> Sheet:
    """One move in a fight reads the same few sheets many times."""
    return _decode_again(stored) if len(stored) < _USUAL_SHEET_BYTES else _decode(stored)


def key_of(character: Character) -> str:
    return HIDDEN * character.hidden + fold(character.sheet.name)


def count(db: Connection, table: int) -> int:
    return int(db.execute("SELECT count(*) FROM characters WHERE table_id = ?", (table,)).fetchone()[0])


@remembered("cast")
def names(db: Connection, table: int, hidden: bool = False) -> Mapping[str, str]:
    rows = db.execute(f"SELECT key, name FROM characters WHERE {_SEEN}", (table, hidden))
    return {key.removeprefix(HIDDEN): name for key, name in rows}


def owners(db: Connection, table: int, hidden: bool = False) -> list[tuple[int | None, str]]:
    """Each name with its owner, without the cost of reading the sheets."""
    return db.execute(f"SELECT owner, name FROM characters WHERE {_SEEN} ORDER BY id", (table, hidden)).fetchall()


def players(db: Connection, table: int, hidden: bool = False) -> list[tuple[int | None, str]]:
    """Each name with whoever plays it tonight."""
    query = f"SELECT ifnull({_BORROWER}, owner), name FROM characters WHERE {_SEEN} ORDER BY id"
    return db.execute(query, (table, hidden)).fetchall()


@remembered("message")
def with_dues(db: Connection, table: int, first_turn: int, last_turn: int) -> Sequence[Character]:
    return _select(db, "table_id = ? AND due BETWEEN ? AND ?", table, first_turn, last_turn)


@remembered("message")
def stored_bytes(db: Connection, table: int) -> int:
    return int(db.execute("SELECT total(length(sheet)) FROM characters WHERE table_id = ?", (table,)).fetchone()[0])


@remembered("cast")
def trait_names(db: Connection, table: int, hidden: bool = False) -> frozenset[str]:
    stored = db.execute(f"SELECT sheet FROM characters WHERE {_SEEN}", (table, hidden))
    return frozenset().union(*(names_on(_read_sheet(sheet)) for (sheet,) in stored))


def names_on(sheet: Sheet) -> frozenset[str]:
    traits = ({each.key, fold(each.name), fold(each.specialization), fold(each.title)} for each in sheet.traits)
    weapons = ({fold(each.name), fold(each.title)} for each in sheet.weapons)
    resisted = {fold(each.name) for each in sheet.advantages if each.self_control}
    return frozenset().union(*traits, *weapons, resisted) - {""}


def every(db: Connection, table: int, hidden: bool = False) -> list[Character]:
    return _select(db, f"{_SEEN} ORDER BY id", table, hidden)


@remembered("cast")
def item_names(db: Connection, table: int) -> frozenset[str]:
    """Of the players' characters."""
    query = """SELECT sheet FROM characters WHERE table_id = ? AND owner IS NOT NULL AND instr(sheet, ?)"""
    stored = db.execute(query, (table, b'"items":[{'))
    return frozenset(item.name for (sheet,) in stored for item in _read_sheet(sheet).items)


def in_private_chats(db: Connection, person: int) -> list[Sheet]:
    """Their own, at tables that no group shares."""
    alone = "SELECT table_id FROM chats JOIN tables ON tables.id = table_id WHERE private_to = ?1 AND NOT linked"
    return [each.sheet for each in _select(db, f"owner = ?1 AND table_id IN ({alone}) ORDER BY id DESC", person)]


def party(db: Connection, table: int) -> list[Character]:
    """The character that each player has in play."""
    ranked = _select(db, "table_id = ? AND owner IS NOT NULL AND rank >= 0 ORDER BY rank, id", table)
    return sorted({character.owner: character for character in ranked}.values(), key=lambda character: character.id)


@remembered("message")
def active(db: Connection, table: int, person: int) -> Character | None:
    found = _select(db, _IN_PLAY, person, table)
    return found[0] if found else None


def active_name(db: Connection, table: int, person: int) -> str:
    row = db.execute(f"SELECT name FROM characters WHERE {_IN_PLAY}", (person, table)).fetchone()
    return row[0] if row else ""


@remembered("message")
def named(db: Connection, table: int, name: str, hidden: bool = False) -> Character | None:
    """Of two with that name, the hidden one."""
    found = _select(db, "table_id = ? AND key IN (?, ?) ORDER BY key", table, fold(name), HIDDEN * hidden + fold(name))
    return found[0] if found else None


def numbered(db: Connection, character: int) -> Character | None:
    found = _select(db, "id = ?", character)
    return found[0] if found else None


def by_number(db: Connection, numbers: Sequence[int]) -> dict[int, Character]:
    return {each.id: each for each in _select(db, f"id IN ({', '.join('?' * len(numbers))})", *numbers)}


@remembered("message")
def at_table(db: Connection, table: int, character: int) -> Character | None:
    found = _select(db, "id = ? AND table_id = ?", character, table)
    return found[0] if found else None


@remembered("cast")
def names_by_id(db: Connection, table: int) -> Mapping[int, str]:
    return dict(db.execute("SELECT id, name FROM characters WHERE table_id = ?", (table,)))


def next_rank(db: Connection, table: int) -> int:
    highest: int | None = db.execute("SELECT max(rank) FROM characters WHERE table_id = ?", (table,)).fetchone()[0]
    return (highest or 0) + 1


def save(db: Connection, table: int, character: Character) -> Character:
    """A character numbered 0 is a new one."""
    sheet = character.sheet
    [(number,)] = db.execute(
        "INSERT INTO characters VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
        "(table_id, key, name, owner, rank, sheet, due) = (?2, ?3, ?4, ?5, ?6, ?7, ?8) RETURNING id",
        (
            character.id or None,
            table,
            key_of(character),
            sheet.name,
            character.owner,
            character.rank,
            json.encode(sheet),
            max((due.turn for due in sheet.footing.dues), default=None),
        ),
    )
    return replace(character, id=number)


def delete(db: Connection, character: int) -> None:
    db.execute("DELETE FROM characters WHERE id = ?", (character,))


def offer_level(db: Connection, table: int, person: int, values: Sheet, now: float) -> None:
    db.execute("REPLACE INTO offered_levels VALUES (?, ?, ?, ?)", (person, table, json.encode(values), now))


def offered_since(db: Connection, table: int, person: int, since: float) -> bool:
    query = "SELECT 1 FROM offered_levels WHERE person = ? AND table_id = ? AND at >= ?"
    return db.execute(query, (person, table, since)).fetchone() is not None


def take_offered_level(db: Connection, table: int, person: int) -> Sheet | None:
    query = "DELETE FROM offered_levels WHERE person = ? AND table_id = ? RETURNING sheet"
    rows = db.execute(query, (person, table)).fetchall()
    return _read_sheet(rows[0][0]) if rows else None


def _select(db: Connection, condition: str, *values: int | str) -> list[Character]:
    rows = db.execute(f"SELECT id, owner, rank, sheet, key, {_BORROWER} FROM characters WHERE {condition}", values)
    return [
        Character(number, owner, rank, _read_sheet(sheet), key[0] == HIDDEN, borrower)
        for number, owner, rank, sheet, key, borrower in rows
    ]
