"""Takes back the last change: the sender's own or, for whoever runs the table, anyone's. Rolls are not changes."""

from assistant.actions.characters.finding import is_concealed
from assistant.actions.dispatch import perform
from assistant.actions.scene import Refusal, Scene
from assistant.model.character_intents import Undo
from assistant.model.character_results import Declined, Undone
from assistant.model.result import Result
from assistant.model.scene_state import Character
from assistant.table import changes, characters, conditions, saved_rolls, turns
from assistant.table.changes import Change, EarlierConditions, EarlierSavedRoll, EarlierSheet, EarlierTurns


@perform.register
def _undo(intent: Undo, scene: Scene) -> Result:
    db, table = scene.db, scene.table_id
    step = changes.latest_step(db, table, None if scene.runs_table else scene.person_id)
    if step is None:
        return Declined("nothing_to_undo" if changes.latest_step(db, table) is None else "not_your_change")
    if changes.overtaken(db, table, step):
        return Declined("changed_since")
    undoing = changes.of_step(db, table, step)
    for change in undoing:
        _check(change, scene)
    changes.drop_step(db, table, step)
    first, *others = [_restore(change, scene) for change in undoing]
    for other in others:
        scene.also(other)
    scene.share()
    return first


def _check(change: Change, scene: Scene) -> None:
    """The sender may have lost, with the GM's role, the right that the change was made with."""
    match change.earlier:
        case EarlierSheet(character, _, sheet):
            scene.require_owner(change.owner)
            namesake = sheet and characters.named(scene.db, scene.table_id, sheet.name)
            if namesake and namesake.id != character:
                raise Refusal(Declined("name_taken", namesake.sheet.name))
        case EarlierConditions() | EarlierTurns(passed=False):
            scene.require_settings()


def _restore(change: Change, scene: Scene) -> Undone:
    db, table = scene.db, scene.table_id
    match change.earlier:
        case EarlierSheet() as earlier:
            return _restore_sheet(earlier, change.owner, scene)
        case EarlierSavedRoll(key, roll):
            saved_rolls.put(db, table, change.owner or scene.person_id, key, roll)
            return Undone("saved_roll", roll.name if roll else key)
        case EarlierConditions(earlier_conditions):
            conditions.replace_all(db, table, earlier_conditions)
            return Undone("conditions")
        case EarlierTurns(earlier_turns):
            turns.put(db, table, earlier_turns)
            return Undone("turns")


def _restore_sheet(earlier: EarlierSheet, owner: int | None, scene: Scene) -> Undone:
    current = characters.numbered(scene.db, earlier.character)
    if earlier.sheet is None:
        characters.delete(scene.db, earlier.character)
        return Undone("created", current.sheet.name if current else "")
    restored = characters.save(
        scene.db, scene.table_id, Character(earlier.character, owner, earlier.rank, earlier.sheet)
    )
    if current is None:
        return Undone("deleted", earlier.sheet.name)
    state = earlier.sheet.state
    worth_showing = state != current.sheet.state and not is_concealed(restored, scene)
    return Undone("sheet", earlier.sheet.name, state if worth_showing else None)
