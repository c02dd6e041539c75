"""Moving sheets, saved rolls, conditions and luck when tables or people are joined or parted.

What is left with an absorbed table or person is deleted with it, by the foreign keys.
"""

from collections.abc import Collection
from itertools import count

from msgspec.structs import replace

from assistant.model.names import fold
from assistant.storage import characters, conditions, events, papers
from assistant.storage.database import Database

_ADD_COUNTS = "ON CONFLICT DO UPDATE SET count = count + excluded.count"
# A sheet marks its turns with the numbers of undo steps, which its new table must not give again.
_LATEST_STEP = "UPDATE tables SET undo_steps = (SELECT max(undo_steps) FROM tables WHERE id IN (?1, ?2)) WHERE id = ?1"


def merge_tables(db: Database, kept: int, absorbed: int) -> list[tuple[str, str]]:
    """Returns the old and new name of each sheet whose name was taken."""
    here = {characters.key_of(each) for each in characters.every(db, kept, hidden=True)}
    taken = {*characters.names(db, kept, hidden=True), *characters.names(db, absorbed, hidden=True)}
    renamed = []
    for character in characters.every(db, absorbed, hidden=True):
        name = character.sheet.name
        if characters.key_of(character) in here:
            name = free_name(name, taken)
            taken.add(fold(name))
            renamed += [] if character.hidden else [(character.sheet.name, name)]
        characters.save(db, kept, replace(character, sheet=replace(character.sheet, name=name)))
    for kind in ("saved_rolls", "conditions", "turn_orders", "offered_levels"):
        db.execute(f"UPDATE OR IGNORE {kind} SET table_id = ? WHERE table_id = ?", (kept, absorbed))
    papers.copy_table(db, absorbed, kept)
    events.move_table(db, absorbed, kept)
    moved = "SELECT ?, person, die, result, count FROM luck WHERE table_id = ?"
    db.execute(f"INSERT INTO luck {moved} {_ADD_COUNTS}", (kept, absorbed))
    db.execute(_LATEST_STEP, (kept, absorbed))
    # Undoing across the merge would wipe what the other table brought.
    db.execute("DELETE FROM changes WHERE table_id = ? AND deleted = ''", (kept,))
    return renamed


def copy_table(db: Database, source: int, target: int, with_npcs: bool) -> None:
    """Gives a new table its own copy. Luck stays with the history, so that no roll is counted twice."""
    db.execute(
        "INSERT INTO characters SELECT NULL, ?, key, name, owner, rank, sheet, NULL FROM characters "
        "WHERE table_id = ? AND (owner IS NOT NULL OR ?) ORDER BY id",
        (target, source, with_npcs),
    )
    db.execute(_LATEST_STEP, (target, source))
    papers.copy_table(db, source, target)
    events.copy_table(db, source, target)
    for kind, columns in (("saved_rolls", "person, key, name, phrase"), ("conditions", conditions.COLUMNS)):
        copies = f"SELECT ?, {columns} FROM {kind} WHERE table_id = ?"
        db.execute(f"INSERT INTO {kind} (table_id, {columns}) {copies}", (target, source))


def join_people(db: Database, kept: int, absorbed: int) -> None:
    papers.join_people(db, kept, absorbed)
    for kind, column in (
        ("characters", "owner"),
        ("events", "owner"),
        ("loans", "borrower"),
        ("saved_rolls", "person"),
        ("changes", "person"),
        ("changes", "owner"),
    ):
        db.execute(f"UPDATE OR IGNORE {kind} SET {column} = ? WHERE {column} = ?", (kept, absorbed))
    moved = "SELECT table_id, ?, die, result, count FROM luck WHERE person = ?"
    db.execute(f"INSERT INTO luck {moved} {_ADD_COUNTS}", (kept, absorbed))


def free_name(name: str, taken: Collection[str]) -> str:
    # A letter, because a number after a name reads as a level.
    suffixes = ("B" * (number // 25) + chr(ord("B") + number % 25) for number in count())
    return next(candidate for suffix in suffixes if fold(candidate := f"{name} {suffix}") not in taken)
