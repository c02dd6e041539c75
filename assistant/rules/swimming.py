"""Swimming: staying afloat, and tiring at full speed."""

from math import inf

from assistant.rules.dice_source import DiceSource
from assistant.rules.exertion import Effort, Exertion
from assistant.rules.success import roll_against

DELIBERATE_BONUS = 3
_FLOUNDERING, _RECOVERING, _SWIMMING = 5, 60, 300
"""The seconds to the next roll in each state."""
_SECONDS_A_FATIGUE_ROLL = 60


def water_move(basic_move: int) -> int:
    return max(1, basic_move // 5)


def swim(effort: Effort, move: int, skill: int, endurance: int | None, dice: DiceSource) -> tuple[Exertion, set[int]]:
    """`endurance` is what to roll against each minute at full speed. Also returns which rolls were those.

    A swimmer in trouble makes no headway, and rolls on past the end of the swim until recovering or drowning.
    """
    fatigue_rolls: set[int] = set()
    next_swim_roll = 0.0
    next_fatigue_roll = inf if endurance is None else _SECONDS_A_FATIGUE_ROLL
    while True:
        if effort.time >= next_swim_roll:
            trouble = _stay_afloat(effort, skill, dice)
            next_swim_roll = effort.time + (_RECOVERING if trouble else _SWIMMING)
            next_fatigue_roll += trouble
        if effort.spent:
            break
        due = min(next_swim_roll, next_fatigue_roll)
        if effort.advance(effort.tired(move), due) and endurance is not None and due == next_fatigue_roll:
            fatigue_rolls.add(len(effort.rolls))
            effort.endure(roll_against(endurance, dice))
            next_fatigue_roll += _SECONDS_A_FATIGUE_ROLL
        if effort.spent or effort.over:
            break
    return effort.outcome(), fatigue_rolls


def _stay_afloat(effort: Effort, skill: int, dice: DiceSource) -> float:
    """Rolls until a success or 0 FP. Returns the seconds spent floundering."""
    start = effort.time
    effort.endure(roll_against(skill, dice))
    while not effort.rolls[-1].succeeded and not effort.spent:
        effort.time += _FLOUNDERING
        effort.endure(roll_against(skill, dice))
    return effort.time - start
