"""Trying again after a failure."""

from assistant.rules.dice_source import DiceSource
from assistant.rules.success import Roll, may_roll, roll_against


def attempts(effective: int, defense: bool, tries: int, penalty: int, dice: DiceSource) -> tuple[Roll, ...]:
    """Ends at a success, at a critical failure, or when the growing penalty leaves too little skill to roll."""
    rolls: list[Roll] = []
    while len(rolls) < tries and may_roll(effective, defense):
        rolls.append(roll_against(effective, dice, defense))
        if rolls[-1].outcome != "failure":
            break
        effective -= penalty
    return tuple(rolls)
