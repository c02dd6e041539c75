"""Climbing."""

from math import ceil
from typing import NamedTuple

from assistant.rules.dice_source import DiceSource
from assistant.rules.exertion import Effort, Exertion
from assistant.rules.success import roll_against
from assistant.rules.terms import Surface

SECONDS_A_ROLL = 300
RUNG_METRES = 0.3
DESCENTS: frozenset[Surface] = frozenset({"ladder_down", "rope_down", "rope_down_gear"})


class Going(NamedTuple):
    """`modifier` is None where no roll is needed. Speeds are in metres a minute."""

    modifier: int | None
    combat: float
    normal: float


SURFACES: dict[Surface, Going] = {
    "ladder_up": Going(None, 180 * RUNG_METRES, 60 * RUNG_METRES),
    "ladder_down": Going(None, 120 * RUNG_METRES, 60 * RUNG_METRES),
    "tree": Going(5, 18, 6),
    "mountain": Going(0, 9, 3),
    "stone_wall": Going(-3, 3.6, 1.2),
    "building": Going(-3, 1.8, 0.6),
    "rope_up": Going(-2, 18, 6),
    "rope_down": Going(-1, 36, 9),
    "rope_down_gear": Going(-1, 216, 216),
}


def climbing_speed(surface: Surface, combat: bool) -> float:
    """In metres a second."""
    going = SURFACES[surface]
    return (going.combat if combat else going.normal) / 60


def rolls_needed(seconds: float) -> int:
    return max(1, ceil(seconds / SECONDS_A_ROLL))


def climb(effort: Effort, speed: float, skill: int, combat: bool, dice: DiceSource) -> Exertion:
    """Ends at the first failed roll, where the climber falls."""
    while True:
        effort.rolls.append(roll := roll_against(skill, dice))
        if combat:
            effort.lose_fp()
        if roll.succeeded:
            effort.advance(speed, effort.time + SECONDS_A_ROLL)
        if not roll.succeeded or effort.over:
            return effort.outcome()


def rope_holds(drop: float, rope_length: float | None, critical_failure: bool) -> bool:
    """A rope as long as the drop is of no use."""
    return not critical_failure and (rope_length is None or rope_length < drop)
