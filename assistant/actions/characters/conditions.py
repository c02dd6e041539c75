"""Defining, switching and deleting the table's conditions, such as darkness."""

from msgspec.structs import replace

from assistant.actions.characters.conditioning import named_in
from assistant.actions.characters.finding import checked_name
from assistant.actions.characters.saving import keep_for_undo
from assistant.actions.dispatch import perform
from assistant.actions.scene import Refusal, Scene
from assistant.model.character_intents import Condition
from assistant.model.character_results import ConditionsShown, Declined, Lacking
from assistant.model.names import displayable, fold
from assistant.model.result import Result
from assistant.model.scene_state import NamedModifier
from assistant.rules.limits import CONDITIONS
from assistant.table import conditions
from assistant.table.changes import Change, EarlierConditions


@perform.register
def _condition(intent: Condition, scene: Scene) -> Result:
    known = conditions.every(scene.db, scene.table_id)
    if intent.action == "list" or (intent.action in ("define", "on") and not intent.name):
        return ConditionsShown("list", tuple(known))
    scene.require_settings()
    changed = _switched_off(intent, known) if intent.action in ("off", "delete") else [_defined(intent, known)]
    if changed:
        keys = {condition.key for condition in changed}
        kept = [condition for condition in known if condition.key not in keys]
        conditions.replace_all(scene.db, scene.table_id, kept if intent.action == "delete" else kept + changed)
        keep_for_undo(scene, Change(EarlierConditions(known)))
        scene.share()
    return ConditionsShown(intent.action, tuple(changed))


def _defined(intent: Condition, known: list[NamedModifier]) -> NamedModifier:
    name, switch_on = checked_name(intent.name), intent.action == "on"
    if intent.value is None:
        meant = _meant(name, known)
        if meant is None:
            raise Refusal(Lacking("condition_value", name))
        return replace(meant, scene_wide=meant.scene_wide or switch_on)
    earlier = next((condition for condition in known if condition.key == fold(name)), None)
    if earlier is None and len(known) >= CONDITIONS:
        raise Refusal(Declined("too_many_conditions", limit=CONDITIONS))
    scene_wide = switch_on or (earlier is not None and earlier.scene_wide)
    return NamedModifier(fold(name), name, intent.value, scene_wide, intent.synonyms)


def _switched_off(intent: Condition, known: list[NamedModifier]) -> list[NamedModifier]:
    if not intent.name:
        return [replace(each, scene_wide=False) for each in known if each.scene_wide or intent.action == "delete"]
    meant = _meant(intent.name, known)
    if meant is None:
        raise Refusal(Lacking("no_condition", displayable(intent.name)))
    return [replace(meant, scene_wide=False)]


def _meant(name: str, known: list[NamedModifier]) -> NamedModifier | None:
    named = named_in(name, known)
    return named[0] if len(named) == 1 else None
