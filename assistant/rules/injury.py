"""What injury brings on: shock, and the rolls to stay up, awake and alive."""

from assistant.rules.character import Pool
from assistant.rules.success import Roll
from assistant.rules.wounds import Wound

MOST_SHOCK = 4
HIGH_PAIN_THRESHOLD = 3
CERTAIN_DEATH = 5
"""Times HP, below zero."""
KNOCKOUT_MARGIN = 5
MORTAL_WOUND_MARGIN = 2
MAJOR_WOUND_MODIFIERS = {"face": -5, "vitals": -5, "groin": -5, "skull": -10, "eye": -10}
_TENDER = ("skull", "eye", "face", "vitals")


def shock(lost: int, hp: int) -> int:
    return min(lost // max(hp // 10, 1), MOST_SHOCK)


def is_major(wound: Wound, hp: int) -> bool:
    return wound.cripples or 2 * wound.injury > hp


def knockdown_modifier(wound: Wound, hp: int, feels_pain: bool = True) -> int | None:
    """None when the wound calls for no roll."""
    if is_major(wound, hp):
        return MAJOR_WOUND_MODIFIERS.get(wound.hit.location, 0)
    return 0 if wound.hit.location in _TENDER and feels_pain and shock(wound.injury, hp) else None


def consciousness_modifier(hp: Pool) -> int:
    return -max(-hp.left // hp.full, 0)


def is_certain_death(hp: Pool) -> bool:
    return hp.left <= -CERTAIN_DEATH * hp.full


def states_after(kind: str, roll: Roll) -> tuple[str, ...]:
    """Those that a roll of that kind brings on."""
    if roll.succeeded or kind in ("stun", "recovery"):
        return ()
    if kind == "death":
        return ("unconscious", "dying") if roll.margin <= MORTAL_WOUND_MARGIN else ("dead",)
    is_knocked_out = roll.margin >= KNOCKOUT_MARGIN or roll.outcome == "critical_failure"
    return ("stunned", "prone") if kind == "knockdown" and not is_knocked_out else ("unconscious",)
