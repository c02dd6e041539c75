"""Running counts of what each player's dice have shown."""

from collections.abc import Iterable
from sqlite3 import Connection

from assistant.rules.luck import Tally


def count(db: Connection, table: int, person: int, results: Iterable[tuple[int, int]]) -> None:
    """Each result is a kind of die and what it showed."""
    db.executemany(
        "INSERT INTO luck VALUES (?, ?, ?, ?, 1) ON CONFLICT DO UPDATE SET count = count + 1",
        [(table, person, die, result) for die, result in results],
    )


def tallies(db: Connection, table: int) -> dict[int, list[Tally]]:
    """By person."""
    counts: dict[int, dict[int, dict[int, int]]] = {}
    query = "SELECT person, die, result, count FROM luck WHERE table_id = ?"
    for person, die, result, times in db.execute(query, (table,)):
        counts.setdefault(person, {}).setdefault(die, {})[result] = times
    return {person: [Tally(die, seen) for die, seen in dice.items()] for person, dice in counts.items()}
