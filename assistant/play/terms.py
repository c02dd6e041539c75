"""Treats a success roll and a d20 check alike, where the table does."""

from typing import TypeAlias

from msgspec.structs import replace

from assistant.model.requests import Check, CheckRoll, D20Check
from assistant.rules.character import SAVE

OneRoll: TypeAlias = CheckRoll | D20Check


def check_of(request: OneRoll) -> Check | D20Check:
    return request.check if isinstance(request, CheckRoll) else request


def changed(request: OneRoll, **changes: object) -> OneRoll:
    check = replace(check_of(request), **changes)
    return check if isinstance(check, D20Check) else replace(request, check=check)


def number_path(request: OneRoll) -> tuple[str, ...]:
    """Where a player's own number goes: the level, or the bonus."""
    return ("check", "level") if isinstance(request, CheckRoll) else ("modifiers",)


def answered_with(asked: OneRoll, own: OneRoll) -> OneRoll:
    """The player's roll under the terms that were asked for. A modifier that both state counts once."""
    terms, mine = check_of(asked), check_of(own)
    extra = list(mine.modifiers)
    for modifier in terms.modifiers:
        if repeated := next((stated for stated in extra if stated.value == modifier.value), None):
            extra.remove(repeated)
    merged = changed(
        own if isinstance(own, D20Check) and isinstance(terms, Check) else asked,
        who=terms.who,
        name=mine.name or terms.name,
        key=terms.key if terms.key == mine.key + SAVE else mine.key or terms.key,
        modifiers=(*terms.modifiers, *extra),
        notes=tuple(dict.fromkeys((*terms.notes, *mine.notes))),
        thrown=mine.thrown,
    )
    if isinstance(merged, CheckRoll) and isinstance(mine, Check):
        return merged if mine.level is None else changed(merged, level=mine.level, hyphenated=mine.hyphenated)
    if isinstance(merged, D20Check) and isinstance(mine, D20Check):
        target = mine.target if merged.target is None else merged.target
        return replace(merged, target=target, edge=merged.edge or mine.edge, bonus_dice=mine.bonus_dice)
    return merged
