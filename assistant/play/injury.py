"""Enters in the books what a loss or a gain of hit points brings on."""

from collections.abc import Sequence

from msgspec.structs import replace

from assistant.model.sheet import EVERYWHERE, Sheet
from assistant.model.table_state import Character
from assistant.play.fight import Fight, with_states
from assistant.rules import injury
from assistant.rules.character import survival_rolls
from assistant.rules.footing import Due, Status
from assistant.rules.wounds import Hit, Wound, struck

_GONE_WITH_THE_WOUNDS = ("stunned", "unconscious", "dying")


def hit_on(sheet: Sheet, harm: str, location: str = "torso", dr: int | None = None) -> Hit:
    """A stated `dr` takes the place of the sheet's. A d20 sheet takes damage as it comes."""
    if sheet.system == "d20":
        return Hit()
    location, hp = struck(location, harm), sheet.state.hp
    armored = sheet if dr is None else Sheet("", armor={EVERYWHERE: (dr,), location: (dr,)})
    return Hit(harm, location, armored.armor_on(location), hp=hp.full if hp else 0)


def with_consequences(character: Character, changed: Sheet, wounds: Sequence[Wound], fight: Fight) -> Sheet:
    """`changed` has its new hit points. With no `wounds` they were regained, or set by hand."""
    before, after = character.sheet.state.hp, changed.state.hp
    if before is None or after is None or before == after:
        return changed
    footing = fight.footing(character)
    gained: list[str] = []
    lost: Sequence[str] = _GONE_WITH_THE_WOUNDS if not changed.hp_lost else ()
    if after.left > before.left and not changed.hp_lost:
        footing = replace(footing, dues=tuple(due for due in footing.dues if due.blow))
    if changed.system == "d20":
        gained += ["unconscious"] * (after.left <= 0 < before.left)
        lost = ("unconscious", "dying") if before.left <= 0 < after.left else ()
    elif after.left < before.left:
        feels_pain = not changed.has("high_pain_threshold")
        dues = [Due("death")] * min(survival_rolls(before, after), injury.CERTAIN_DEATH) if wounds else []
        for wound in wounds:
            if (modifier := injury.knockdown_modifier(wound, after.full, feels_pain)) is not None:
                dues.append(Due("knockdown", modifier=modifier, major=injury.is_major(wound, after.full)))
        gained += ["crippled"] * any(wound.cripples for wound in wounds) + ["dead"] * injury.is_certain_death(after)
        footing = replace(
            footing,
            hurt=footing.hurt + (before.left - after.left) * bool(fight.order and wounds),
            checked=footing.checked + ("consciousness",) * (after.left <= 0 < before.left and bool(fight.order)),
            dues=(*footing.dues, *map(fight.due, dues)),
        )
        changed = replace(changed, bandaged=False)
    return fight.noted(*with_states(changed, footing, () if changed.is_("dead") else map(Status, gained), lost))
