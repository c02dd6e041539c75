"""The 3d6 success roll. Every rule that rolls against a skill, and every probability of one, goes through `judge`."""

from collections import Counter
from functools import lru_cache
from itertools import product
from typing import Literal, TypeAlias

from msgspec import Struct

from assistant.rules.dice_source import DiceSource

Outcome: TypeAlias = Literal["critical_success", "success", "failure", "critical_failure"]
Ground: TypeAlias = Literal[
    "three_or_four", "five", "six", "eighteen", "seventeen", "seventeen_skilled", "ten_over", "comparison", "unrolled"
]

LOWEST_SKILL = 3
WAYS_TO_ROLL = Counter(map(sum, product(range(1, 7), repeat=3)))
ALL_WAYS = 216


class Roll(Struct, frozen=True, gc=False):
    """`ground` is the rule that decided it. A roll that was not allowed has no faces and a total of 0."""

    effective: int
    total: int
    outcome: Outcome
    margin: int
    ground: Ground
    faces: tuple[int, ...] = ()

    @property
    def succeeded(self) -> bool:
        return self.outcome in ("success", "critical_success")

    @property
    def automatic(self) -> bool:
        """The total alone decided, against what the comparison says."""
        return self.ground != "unrolled" and self.succeeded != (self.total <= self.effective)

    @property
    def score(self) -> int:
        """Orders the sides of a quick contest. A failure's margin is at least 1, so any success is above it."""
        return self.margin if self.succeeded else -self.margin


class Chances(Struct, frozen=True):
    """Success and failure include their criticals."""

    success: float
    failure: float
    critical_success: float
    critical_failure: float


def judge(effective: int, total: int, faces: tuple[int, ...] = ()) -> Roll:
    outcome, ground = _decide(effective, total)
    succeeded = outcome in ("success", "critical_success")
    margin = max(effective - total, 0) if succeeded else max(total - effective, 1)
    return Roll(effective, total, outcome, margin, ground, faces)


def may_roll(effective: int, defense: bool = False) -> bool:
    return defense or effective >= LOWEST_SKILL


def roll_against(effective: int, dice: DiceSource, defense: bool = False, thrown: int | None = None) -> Roll:
    """A total `thrown` with real dice has that one number for its faces."""
    if not may_roll(effective, defense):
        return _unrolled(effective)
    if thrown is not None:
        return judge(effective, thrown, (thrown,))
    faces = dice.roll_3d6()
    return judge(effective, sum(faces), tuple(faces))


def possible_rolls(effective: int, defense: bool = False) -> list[tuple[Roll, int]]:
    """Each way that the roll can go, with how many of the 216 throws lead to it."""
    if not may_roll(effective, defense):
        return [(_unrolled(effective), ALL_WAYS)]
    return [(judge(effective, total), ways) for total, ways in WAYS_TO_ROLL.items()]


@lru_cache(maxsize=256)
def chances(effective: int, defense: bool = False) -> Chances:
    ways: Counter[Outcome] = Counter()
    for roll, count in possible_rolls(effective, defense):
        ways[roll.outcome] += count
    return Chances(
        success=(ways["success"] + ways["critical_success"]) / ALL_WAYS,
        failure=(ways["failure"] + ways["critical_failure"]) / ALL_WAYS,
        critical_success=ways["critical_success"] / ALL_WAYS,
        critical_failure=ways["critical_failure"] / ALL_WAYS,
    )


def _unrolled(effective: int) -> Roll:
    return Roll(effective, 0, "failure", LOWEST_SKILL - effective, "unrolled")


def _decide(effective: int, total: int) -> tuple[Outcome, Ground]:
    if total <= 4:
        return "critical_success", "three_or_four"
    if total == 5 and effective >= 15:
        return "critical_success", "five"
    if total == 6 and effective >= 16:
        return "critical_success", "six"
    if total == 18:
        return "critical_failure", "eighteen"
    if total == 17:
        return ("critical_failure", "seventeen") if effective <= 15 else ("failure", "seventeen_skilled")
    if total >= effective + 10:
        return "critical_failure", "ten_over"
    return "success" if total <= effective else "failure", "comparison"
