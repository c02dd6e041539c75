"""Trying again after a failure."""

from collections.abc import Iterable

from assistant.rules.dice_source import DiceSource
from assistant.rules.success import Roll, may_roll, roll_against


def attempts(
    effective: int, defense: bool, tries: int, penalty: int, dice: DiceSource, margins: int | None = None
) -> tuple[Roll, ...]:
    """Ends at a success, at a critical failure, or when the growing penalty leaves too little skill to roll.

    With `margins`, successes go on until their margins add up to that.
    """
    rolls: list[Roll] = []
    while len(rolls) < tries and may_roll(effective, defense):
        rolls.append(roll_against(effective, dice, defense))
        if rolls[-1].outcome == "failure":
            effective -= penalty
        elif not rolls[-1].succeeded or gathered(rolls) >= (margins or 0):
            break
    return tuple(rolls)


def gathered(rolls: Iterable[Roll]) -> int:
    return sum(roll.margin for roll in rolls if roll.succeeded)
