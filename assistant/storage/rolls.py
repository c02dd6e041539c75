"""The history. A roll is kept as its request and its faces, from which the game gives the same result again."""

from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, TypeAlias

from msgspec import Struct, json

from assistant.model.requests import Challenge, Party, PartyRoll, Playable, Request
from assistant.model.result import HouseRules
from assistant.storage.database import Database

PUBLIC = 0
"""The keeper of a roll that is no secret."""
_ROLLS_IN_A_TURN = 20


if TYPE_CHECKING:
    Played: TypeAlias = Request | Party
    Asked: TypeAlias = Request | PartyRoll | Challenge
else:
    Played = Asked = Playable


class Play(Struct, frozen=True, omit_defaults=True):
    """Stored as JSON under these field names: add to them, never rename."""

    request: Played
    dice: Sequence[tuple[int, int]]
    """Sides and face of each die, in order."""
    house: HouseRules = HouseRules()
    asked: Asked | None = None
    """The request before sheets and conditions filled it in, if they did."""
    given: bool = False
    by_gm: bool = False
    """A GM's secret, now or before it was revealed."""
    corrected: bool = False
    rules: int = 1
    """The version of the rules that it was played under."""
    step: int = 0
    """The change in which it entered a fight's books."""
    is_ahead: bool = False
    """It was asked for beforehand, and shares its step with the roll that set it off."""
    turn: int = 0
    """The mark of the turn that its fighter spent on it."""


class StoredRoll(Struct, frozen=True):
    id: int
    table_id: int
    keeper: int
    number: int
    person_id: int
    chat_id: int
    at: float
    name: str
    play: Play


_ROLL = """
SELECT r.id, r.table_id, keeper, number, r.person_id, r.chat_id, at, ifnull(name, ''), play
FROM rolls r LEFT JOIN members m ON m.table_id = r.table_id AND m.person_id = r.person_id
"""
_NEXT_NUMBER = "(SELECT ifnull(max(number), 0) + 1 FROM rolls WHERE table_id = ?1 AND keeper = ?2)"
_INSERT = (
    "INSERT INTO rolls (table_id, keeper, number, person_id, chat_id, at, play) "
    f"VALUES (?1, ?2, ifnull(?7, {_NEXT_NUMBER}), ?3, ?4, ?5, ?6)"
)


def record(db: Database, table_id: int, keeper: int, person_id: int, chat_id: int, at: float, play: Play) -> int:
    """A secret's number is never given again, so that an old message cannot reveal a newer roll."""
    number = None
    if keeper != PUBLIC:
        [(number,)] = db.execute("UPDATE people SET secrets = secrets + 1 WHERE id = ? RETURNING secrets", (keeper,))
    values = (table_id, keeper, person_id, chat_id, at, json.encode(play).decode(), number)
    return db.execute(_INSERT, values).lastrowid or 0


def amend(db: Database, roll: StoredRoll, play: Play) -> None:
    db.execute("UPDATE rolls SET play = ? WHERE id = ?", (json.encode(play).decode(), roll.id))


def make_public(db: Database, roll: StoredRoll) -> None:
    statement = f"UPDATE rolls SET keeper = ?2, number = {_NEXT_NUMBER} WHERE id = ?3"
    db.execute(statement, (roll.table_id, PUBLIC, roll.id))


def by_id(db: Database, roll_id: int) -> StoredRoll | None:
    return next(iter(_select(db, "r.id = ?", roll_id)), None)


def by_number(db: Database, table_id: int, keeper: int, number: int) -> StoredRoll | None:
    return next(iter(_select(db, "r.table_id = ? AND keeper = ? AND number = ?", table_id, keeper, number)), None)


def latest(db: Database, table_id: int, keeper: int, count: int, person_id: int | None = None) -> list[StoredRoll]:
    """Newest first."""
    clause = "r.table_id = ? AND keeper = ? ORDER BY number DESC LIMIT ?"
    if person_id is None:
        return _select(db, clause, table_id, keeper, count)
    return _select(db, f"r.person_id = ? AND {clause}", person_id, table_id, keeper, count)


def spent_turn(db: Database, table_id: int, turn: int) -> bool:
    query = (
        "SELECT 1 FROM (SELECT play FROM rolls WHERE table_id = ? AND keeper = ? ORDER BY number DESC LIMIT ?) "
        "WHERE instr(play, '\"turn\":') AND json_extract(play, '$.turn') = ?"
    )
    return db.execute(query, (table_id, PUBLIC, _ROLLS_IN_A_TURN, turn)).fetchone() is not None


def fitting(db: Database, table_id: int, count: int, most_bytes: int) -> tuple[int, bool]:
    """How many of the latest public rolls fit in both bounds, and whether there are more."""
    query = "SELECT length(play) FROM rolls WHERE table_id = ? AND keeper = ? ORDER BY number DESC LIMIT ?"
    sizes = accumulate(size for (size,) in db.execute(query, (table_id, PUBLIC, count + 1)))
    number = 0
    for number, total in enumerate(sizes, 1):
        if number > count or (total > most_bytes and number > 1):
            return number - 1, True
    return number, False


def renumber(db: Database, table_id: int) -> None:
    """Puts public histories that were joined in the order in which they were rolled."""
    _number_from(db, 0, "table_id = ? AND keeper = ?", table_id, PUBLIC)


def join_secrets(db: Database, kept: int, absorbed: int) -> None:
    """Where both people had secrets, they take numbers that neither has seen."""
    issued = [count for (count,) in db.execute("SELECT secrets FROM people WHERE id IN (?, ?)", (kept, absorbed))]
    # Naming their tables lets the index find the secrets, which are otherwise sought among everyone's rolls.
    theirs = "table_id IN (SELECT table_id FROM members WHERE person_id IN (?, ?)) AND keeper = ?"
    db.execute(f"UPDATE rolls SET keeper = ? WHERE {theirs}", (kept, kept, absorbed, absorbed))
    latest = max(issued)
    if all(issued):
        latest += _number_from(db, latest, theirs, kept, absorbed, kept)
    db.execute("UPDATE people SET secrets = ? WHERE id = ?", (latest, kept))


def _number_from(db: Database, after: int, clause: str, *values: int) -> int:
    return db.execute(
        "UPDATE rolls SET number = fresh.number FROM (SELECT id, ? + row_number() OVER (ORDER BY id) AS number "
        f"FROM rolls WHERE {clause}) AS fresh WHERE rolls.id = fresh.id",
        (after, *values),
    ).rowcount


def _select(db: Database, clause: str, *values: int) -> list[StoredRoll]:
    rows = db.execute(f"{_ROLL} WHERE {clause}", values)
    return [
        StoredRoll(roll_id, table_id, keeper, number, person_id, chat_id, at, name, db.decoded(play, Play))
        for roll_id, table_id, keeper, number, person_id, chat_id, at, name, play in rows
    ]
