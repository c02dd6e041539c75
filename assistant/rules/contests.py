"""Quick and regular contests, and their exact odds."""

from collections import Counter
from collections.abc import Sequence
from math import prod
from typing import TypeAlias

from msgspec import Struct

from assistant.rules import limits
from assistant.rules.dice_source import DiceSource
from assistant.rules.success import ALL_WAYS, Roll, chances, possible_rolls, roll_against

Side: TypeAlias = tuple[int, bool]
"""An effective skill, and whether it is a defense."""
Round: TypeAlias = tuple[Roll, ...]


class Standing(Struct, frozen=True):
    """The sides of a quick contest from best to worst, and the margin between the first two."""

    order: tuple[int, ...]
    margin: int

    @property
    def winner(self) -> int | None:
        return self.order[0] if self.margin else None


def roll_round(sides: Sequence[Side], dice: DiceSource) -> Round:
    return tuple([roll_against(effective, dice, defense) for effective, defense in sides])


def standing(rolls: Round) -> Standing:
    """A difference of scores covers all three cases of the margin of victory."""
    order = sorted(range(len(rolls)), key=lambda side: -rolls[side].score)
    return Standing(tuple(order), rolls[order[0]].score - rolls[order[1]].score)


def sole_success(rolls: Round) -> int | None:
    successes = [side for side, roll in enumerate(rolls) if roll.succeeded]
    return successes[0] if len(successes) == 1 else None


def regular_contest(sides: Sequence[Side], dice: DiceSource) -> tuple[Round, ...]:
    """Rounds until one side alone succeeds. It stops short when no side may roll, and at the limit."""
    rounds = [roll_round(sides, dice)]
    if any(roll.faces for roll in rounds[0]):
        while sole_success(rounds[-1]) is None and len(rounds) < limits.CONTEST_ROUNDS:
            rounds.append(roll_round(sides, dice))
    return tuple(rounds)


def quick_contest_odds(sides: Sequence[Side]) -> tuple[list[float], float]:
    """Each side's chance to win, and the chance of a tie."""
    scores: list[Counter[int]] = [Counter() for _ in sides]
    for counter, side in zip(scores, sides, strict=True):
        for roll, ways in possible_rolls(*side):
            counter[roll.score] += ways
    wins = [
        sum(
            ways * prod(sum(n for lower, n in other.items() if lower < score) for other in scores if other is not own)
            for score, ways in own.items()
        )
        for own in scores
    ]
    everything = ALL_WAYS ** len(sides)
    return [ways / everything for ways in wins], (everything - sum(wins)) / everything


def regular_contest_odds(sides: Sequence[Side]) -> tuple[list[float], float]:
    """Each side's chance to win, and the chance of a stalemate."""
    odds = [chances(*side) for side in sides]
    alone = [
        own.success * prod(other.failure for rival, other in enumerate(odds) if rival != side)
        for side, own in enumerate(odds)
    ]
    decisive = sum(alone)
    stalemate = (1 - decisive) ** limits.CONTEST_ROUNDS
    return [chance / decisive * (1 - stalemate) if chance else 0.0 for chance in alone], stalemate
