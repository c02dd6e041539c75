"""Running counts of what each player's dice have shown."""

from collections.abc import Mapping
from sqlite3 import Connection

from assistant.rules.luck import Tally


def count(db: Connection, table: int, person: int, results: Mapping[tuple[int, int], int]) -> None:
    """How many times each kind of die showed each result."""
    db.executemany(
        "INSERT INTO luck VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET count = count + excluded.count",
        [(table, person, die, result, times) for (die, result), times in results.items()],
    )


def tallies(db: Connection, table: int) -> dict[int, list[Tally]]:
    """By person."""
    counts: dict[int, dict[int, dict[int, int]]] = {}
    query = "SELECT person, die, result, count FROM luck WHERE table_id = ?"
    for person, die, result, times in db.execute(query, (table,)):
        counts.setdefault(person, {}).setdefault(die, {})[result] = times
    return {person: [Tally(die, seen) for die, seen in dice.items()] for person, dice in counts.items()}
