"""Takes back the sender's last change, or the last one to a sheet that they name. Rolls are not changes."""

from assistant.actions.characters.finding import find_character, is_concealed
from assistant.actions.characters.saving import save
from assistant.actions.dispatch import perform
from assistant.actions.scene import Refusal, Scene
from assistant.model.campaign_results import Silence
from assistant.model.character_intents import Undo
from assistant.model.character_results import Declined, Lacking, Undone
from assistant.model.names import displayable, fold
from assistant.model.result import Result
from assistant.model.scene_state import Character
from assistant.rules.limits import RECENT_CHANGE_SECONDS, SHEETS_PER_TABLE
from assistant.table import changes, characters, conditions, saved_rolls, turns
from assistant.table.changes import Change, EarlierConditions, EarlierSavedRoll, EarlierSheet, EarlierTurns, Step


@perform.register
def _undo(intent: Undo, scene: Scene) -> Result:
    db, table = scene.db, scene.table_id
    step = _of_sheet(intent.who, scene) if intent.who else _own(scene)
    if changes.overtaken(db, table, step.number):
        return _by_name(step, scene) or Declined("changed_since")
    undoing = changes.of_step(db, table, step.number)
    for change in undoing:
        _check(change, scene)
    changes.drop_step(db, table, step.number)
    first, *others = [_restore(change, scene) for change in undoing]
    for other in others:
        scene.also(other)
    scene.share()
    return first


def _own(scene: Scene) -> Step:
    """Whoever runs the table also answers for what was just done to its NPCs, conditions and turns."""
    recently = scene.now - RECENT_CHANGE_SECONDS
    own = changes.latest_by(scene.db, scene.table_id, scene.person_id, recently if scene.runs_table else None)
    if own and own.at >= recently:
        return own
    latest = changes.latest(scene.db, scene.table_id)
    if latest and latest.at >= recently and (hint := _by_name(latest, scene)):
        raise Refusal(hint)
    if not scene.addressed:
        raise Refusal(Silence())  # Long after a change, the word is about something else.
    if own is None:
        raise Refusal(Declined("not_your_change" if latest else "nothing_to_undo"))
    return own


def _by_name(step: Step, scene: Scene) -> Declined | None:
    """Tells the GM how to reach a player's change."""
    for change in changes.of_step(scene.db, scene.table_id, step.number) if scene.runs_table else ():
        if isinstance(change.earlier, EarlierSheet):
            current = characters.numbered(scene.db, change.earlier.character)
            if sheet := current.sheet if current else change.earlier.sheet:
                return Declined("undo_by_name", sheet.name)
    return None


def _of_sheet(name: str, scene: Scene) -> Step:
    db, table = scene.db, scene.table_id
    if not characters.named(db, table, name) and (deletion := changes.deletion_of(db, table, fold(name))):
        return deletion  # Its owner may bring it back, whoever deleted it.
    character = find_character(name, scene)
    if character is None:
        raise Refusal(Lacking("no_character", displayable(name)))
    step = changes.latest_to_sheet(db, table, character.id)
    if step is None:
        raise Refusal(Declined("nothing_to_undo"))
    if step.person != scene.person_id and not scene.runs_table:
        raise Refusal(Declined("not_your_change"))
    return step


def _check(change: Change, scene: Scene) -> None:
    """The sender may have lost, with the GM's role, the right that the change was made with."""
    match change.earlier:
        case EarlierSheet(character, _, sheet):
            scene.require_owner(change.owner)
            namesake = sheet and characters.named(scene.db, scene.table_id, sheet.name)
            if namesake and namesake.id != character:
                raise Refusal(Declined("name_taken", namesake.sheet.name))
            returns = characters.numbered(scene.db, character) is None
            if returns and len(characters.names(scene.db, scene.table_id)) >= SHEETS_PER_TABLE:
                raise Refusal(Declined("too_many_sheets", limit=SHEETS_PER_TABLE))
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
        # A deletion like any other, so that it can be undone in its turn.
        save(scene, (current, None))
        return Undone("created", current.sheet.name if current else "")
    restored = characters.save(
        scene.db, scene.table_id, Character(earlier.character, owner, earlier.rank, earlier.sheet)
    )
    if current is None:
        return Undone("deleted", earlier.sheet.name)
    state = earlier.sheet.state
    worth_showing = state != current.sheet.state and not is_concealed(restored, scene)
    return Undone("sheet", earlier.sheet.name, state if worth_showing else None)
