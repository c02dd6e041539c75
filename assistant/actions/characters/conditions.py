"""Named modifiers: keeping them, and applying them to a roll."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from assistant.actions.characters.finding import checked_name
from assistant.actions.characters.levels import mentions
from assistant.actions.characters.saving import keep_for_undo
from assistant.actions.dispatch import perform
from assistant.actions.scene import Refusal, Scene
from assistant.model.character_intents import Condition
from assistant.model.character_results import ConditionsShown, Declined, Lacking
from assistant.model.names import displayable, fold
from assistant.model.requests import Check, D20Check, Modifier
from assistant.model.result import Result
from assistant.model.scene_state import NamedModifier
from assistant.rules.limits import CONDITIONS
from assistant.table import conditions
from assistant.table.changes import Change, EarlierConditions

Roll = TypeVar("Roll", Check, D20Check)
_STEM = 4


def with_conditions(roll: Roll, known: Sequence[NamedModifier]) -> Roll:
    if not known:
        return roll
    notes = tuple(note for note in roll.notes if not named_in(note, known))
    return replace(roll, modifiers=conditioned(roll.modifiers, roll.notes, known), notes=notes)


def conditioned(
    modifiers: tuple[Modifier, ...], notes: Sequence[str], known: Sequence[NamedModifier]
) -> tuple[Modifier, ...]:
    """Adds the conditions named in the notes and those of the scene, but none that a modifier already stands for."""
    named = [condition for note in notes for condition in named_in(note, known)]
    due = named + [each for each in known if each.scene_wide and not _within_another(each, named)]
    reasons = [modifier.reason for modifier in modifiers if modifier.reason]
    counted = [
        each for each in due for reason in reasons if mentions(reason, each.key) or each in named_in(reason, known)
    ]
    fresh = [each for each in dict.fromkeys(due) if each not in counted]
    return modifiers + tuple(Modifier(condition.value, condition.name) for condition in fresh)


def named_in(text: str, known: Sequence[NamedModifier]) -> list[NamedModifier]:
    """ "In pitch dark" names "pitch dark", and not also "dark". A synonym counts when it can mean only one."""
    named = [condition for condition in known if mentions(text, condition.key)]
    for condition in known:
        rivals = [other for other in known if other != condition and other.key in condition.synonyms]
        is_alike = any(
            mentions(text, synonym) and not any(mentions(each.key, synonym) for each in named)
            for synonym in condition.synonyms
        )
        if is_alike and not rivals and condition not in named:
            named.append(condition)
    return [condition for condition in named if not _within_another(condition, named)]


def resembled_by(notes: Sequence[str], known: Sequence[NamedModifier]) -> tuple[NamedModifier, ...]:
    """Conditions that share the start of a word with a note: "buio pesto" for "al buio"."""
    said = _stems(*map(fold, notes))
    return tuple(each for each in known if not each.scene_wide and said & _stems(each.key, *each.synonyms))


def _stems(*texts: str) -> set[str]:
    return {word[:_STEM] for text in texts for word in text.split() if len(word) >= _STEM}


def _within_another(condition: NamedModifier, others: Sequence[NamedModifier]) -> bool:
    return any(other != condition and mentions(other.key, condition.key) for other in others)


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
