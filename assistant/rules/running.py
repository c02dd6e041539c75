"""Running: plain, sprinting and paced."""

from assistant.rules.dice_source import DiceSource
from assistant.rules.exertion import Effort, Exertion
from assistant.rules.success import roll_against
from assistant.rules.terms import Pace

_TENTHS_OF_MOVE: dict[Pace, int] = {"plain": 10, "sprint": 12, "paced": 6}
_SECONDS_A_ROLL: dict[Pace, int] = {"sprint": 15, "paced": 60}


def running_speed(move: int, pace: Pace) -> float:
    return move * _TENTHS_OF_MOVE[pace] / 10


def roll_interval(pace: Pace, no_sprint: bool) -> int | None:
    """The seconds between HT rolls. Plain running has none, unless the table has done away with sprinting."""
    return _SECONDS_A_ROLL["sprint"] if no_sprint else _SECONDS_A_ROLL.get(pace)


def run_untiring(effort: Effort, move: int, pace: Pace) -> Exertion:
    _start(effort, move, pace)
    effort.advance(running_speed(effort.tired(move), pace))
    return effort.outcome()


def run(effort: Effort, move: int, pace: Pace, interval: int, ht: int, dice: DiceSource) -> Exertion:
    """A runner whose FP reach 0 stops there."""
    _start(effort, move, pace)
    next_roll = interval
    while not effort.spent and effort.advance(running_speed(effort.tired(move), pace), next_roll):
        effort.endure(roll_against(ht, dice))
        next_roll += interval
    return effort.outcome()


def _start(effort: Effort, move: int, pace: Pace) -> None:
    if pace == "sprint":
        effort.advance(effort.tired(move), 1)
