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
    f"VALUES (?1, ?2, ifnull(?7, {_NEXT_NUMBER}), ?3, ?4, ?5, ?6)"
)


def record(db: Connection, table_id: int, keeper: int, person_id: int, chat_id: int, at: float, play: Play) -> int:
    """A secret's number is never given again, so that an old message cannot reveal a newer roll."""
    number = None
    if keeper != PUBLIC:
        [(number,)] = db.execute("UPDATE people SET secrets = secrets + 1 WHERE id = ? RETURNING secrets", (keeper,))
    values = (table_id, keeper, person_id, chat_id, at, json.encode(play).decode(), number)
    return db.execute(_INSERT, values).lastrowid or 0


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
    """Puts public histories that were joined in the order in which they were rolled."""
    _number_from(db, 0, "table_id = ? AND keeper = ?", table_id, PUBLIC)


def join_secrets(db: Connection, kept: int, absorbed: int) -> None:
    """Where both people had secrets, they take numbers that neither has seen."""
    issued = [count for (count,) in db.execute("SELECT secrets FROM people WHERE id IN (?, ?)", (kept, absorbed))]
    # Naming their tables lets the index find the secrets, which are otherwise sought among everyone's rolls.
    theirs = "table_id IN (SELECT table_id FROM members WHERE person_id IN (?, ?)) AND keeper = ?"
    db.execute(f"UPDATE rolls SET keeper = ? WHERE {theirs}", (kept, kept, absorbed, absorbed))
    latest = max(issued)
    if all(issued):
        latest += _number_from(db, latest, theirs, kept, absorbed, kept)
    db.execute("UPDATE people SET secrets = ? WHERE id = ?", (latest, kept))


def _number_from(db: Connection, after: int, clause: str, *values: int) -> int:
    return db.execute(
        "UPDATE rolls SET number = fresh.number FROM (SELECT id, ? + row_number() OVER (ORDER BY id) AS number "
        f"FROM rolls WHERE {clause}) AS fresh WHERE rolls.id = fresh.id",
        (after, *values),
    ).rowcount


def _select(db: Connection, clause: str, *values: int) -> list[Roll]:
    rows = db.execute(f"{_ROLL} WHERE {clause}", values)
    return [
        Roll(roll_id, table_id, keeper, number, person_id, chat_id, at, name, json.decode(play, type=Play))
        for roll_id, table_id, keeper, number, person_id, chat_id, at, name, play in rows
    ]
