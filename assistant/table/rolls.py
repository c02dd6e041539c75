"""The history. A roll is kept as its request and its faces, from which the game gives the same result again."""

from collections.abc import Sequence
from sqlite3 import Connection

from msgspec import Struct, json

from assistant.model.campaign_intents import Challenge, PartyRoll
from assistant.model.requests import D20Check, Request, SuccessRoll
from assistant.model.result import HouseRules

PUBLIC = 0
"""The keeper of a roll that is no secret."""


class Party(Struct, frozen=True, tag=True):
    """One roll for each character. Those `left_out` had no number to roll against."""

    requests: tuple[SuccessRoll | D20Check, ...]
    left_out: tuple[SuccessRoll | D20Check, ...] = ()


class Play(Struct, frozen=True, omit_defaults=True):
    """Stored as JSON under these field names: add to them, never rename."""

    request: Request | Party
    dice: Sequence[tuple[int, int]]
    """Sides and face of each die, in order."""
    house: HouseRules = HouseRules()
    asked: Request | PartyRoll | Challenge | None = None
    """The request before sheets and conditions filled it in, if they did."""
    given: bool = False
    by_gm: bool = False
    """A GM's secret, now or before it was revealed."""
    corrected: bool = False


class Roll(Struct, frozen=True):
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
    f"VALUES (?1, ?2, {_NEXT_NUMBER}, ?3, ?4, ?5, ?6)"
)


def record(db: Connection, table_id: int, keeper: int, person_id: int, chat_id: int, at: float, play: Play) -> int:
    return db.execute(_INSERT, (table_id, keeper, person_id, chat_id, at, json.encode(play).decode())).lastrowid or 0


def amend(db: Connection, roll: Roll, play: Play) -> None:
    db.execute("UPDATE rolls SET play = ? WHERE id = ?", (json.encode(play).decode(), roll.id))


def make_public(db: Connection, roll: Roll) -> None:
    statement = f"UPDATE rolls SET keeper = ?2, number = {_NEXT_NUMBER} WHERE id = ?3"
    db.execute(statement, (roll.table_id, PUBLIC, roll.id))


def by_id(db: Connection, roll_id: int) -> Roll | None:
    return next(iter(_select(db, "r.id = ?", roll_id)), None)


def by_number(db: Connection, table_id: int, keeper: int, number: int) -> Roll | None:
    return next(iter(_select(db, "r.table_id = ? AND keeper = ? AND number = ?", table_id, keeper, number)), None)


def latest(db: Connection, table_id: int, keeper: int, count: int, person_id: int | None = None) -> list[Roll]:
    """Newest first."""
    clause = "r.table_id = ? AND keeper = ? ORDER BY number DESC LIMIT ?"
    if person_id is None:
        return _select(db, clause, table_id, keeper, count)
    return _select(db, f"r.person_id = ? AND {clause}", person_id, table_id, keeper, count)


def renumber(db: Connection, table_id: int) -> None:
    """Puts histories that were joined in the order in which they were rolled."""
    db.execute(
        "UPDATE rolls SET number = fresh.number FROM (SELECT id, row_number() OVER (PARTITION BY keeper ORDER BY id) "
        "AS number FROM rolls WHERE table_id = ?) AS fresh WHERE rolls.id = fresh.id",
        (table_id,),
    )


def _select(db: Connection, clause: str, *values: int) -> list[Roll]:
    rows = db.execute(f"{_ROLL} WHERE {clause}", values)
    return [Roll(*(*row[:-1], json.decode(row[-1], type=Play))) for row in rows]
