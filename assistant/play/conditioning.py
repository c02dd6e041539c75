"""Which of the table's conditions a roll falls under."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from assistant.model.names import fold
from assistant.model.requests import Check, D20Check, Modifier
from assistant.model.table_state import NamedModifier
from assistant.play.levels import mentions
from assistant.rules.skills import SIGHT_SKILLS, is_an_attack

Roll = TypeVar("Roll", Check, D20Check)
_STEM = 4


def with_conditions(roll: Roll, known: Sequence[NamedModifier]) -> Roll:
    if not known:
        return roll
    known = limited_to(roll.key, known)
    notes = tuple(note for note in roll.notes if not named_in(note, known))
    return replace(roll, modifiers=conditioned(roll.modifiers, roll.notes, known), notes=notes)


def limited_to(key: str, known: Sequence[NamedModifier]) -> list[NamedModifier]:
    """The conditions as a roll on that key meets them: off the scene, if they are limited to others."""
    kinds = {key, *(["vision"] if key in SIGHT_SKILLS else []), *(["attack"] if is_an_attack(key) else [])}
    return [
        replace(each, scene_wide=False) if each.only_on and kinds.isdisjoint(each.only_on) else each for each in known
    ]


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
