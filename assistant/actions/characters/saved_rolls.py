"""Phrases saved under a name. Each player has their own."""

from assistant.actions.characters.finding import checked_name
from assistant.actions.characters.saving import keep_for_undo
from assistant.actions.dispatch import perform
from assistant.actions.scene import Scene
from assistant.model.character_intents import ForgetRoll, ListSavedRolls, SaveRoll
from assistant.model.character_results import Declined, Lacking, SavedRollsShown
from assistant.model.names import displayable, fold
from assistant.model.result import Result
from assistant.model.scene_state import SavedRoll
from assistant.rules.limits import SAVED_PHRASE_CHARACTERS, SAVED_ROLLS
from assistant.table import saved_rolls
from assistant.table.changes import Change, EarlierSavedRoll


@perform.register
def _save(intent: SaveRoll, scene: Scene) -> Result:
    scene.require_person()
    roll = SavedRoll(checked_name(intent.name), intent.phrase)
    if len(roll.phrase) > SAVED_PHRASE_CHARACTERS:
        return Declined("long_phrase", limit=SAVED_PHRASE_CHARACTERS)
    saved = _own(scene)
    if fold(roll.name) not in saved and len(saved) >= SAVED_ROLLS:
        return Declined("too_many_saved_rolls", limit=SAVED_ROLLS)
    _put(fold(roll.name), roll, scene)
    return SavedRollsShown("saved", (roll,))


@perform.register
def _forget(intent: ForgetRoll, scene: Scene) -> Result:
    roll = _own(scene).get(fold(intent.name))
    if roll is None:
        return Lacking("no_saved_roll", displayable(intent.name))
    _put(fold(intent.name), None, scene)
    return SavedRollsShown("forgotten", (roll,))


@perform.register
def _list(intent: ListSavedRolls, scene: Scene) -> Result:
    return SavedRollsShown("list", tuple(_own(scene).values()))


def _own(scene: Scene) -> dict[str, SavedRoll]:
    return saved_rolls.every(scene.db, scene.table_id, scene.person_id)


def _put(key: str, roll: SavedRoll | None, scene: Scene) -> None:
    undoing = Change(EarlierSavedRoll(key, _own(scene).get(key)), scene.person_id)
    keep_for_undo(scene, undoing)
    saved_rolls.put(scene.db, scene.table_id, scene.person_id, key, roll)
