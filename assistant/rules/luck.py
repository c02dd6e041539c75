"""How the dice that were rolled compare with fair ones."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec import Struct

from assistant.rules.success import ALL_WAYS, WAYS_TO_ROLL

Fairness: TypeAlias = Literal["too_few", "fair", "unusual", "suspect"]

THREE_D6 = 0
"""Stands, where a number of sides would, for the totals of three six-sided dice."""
COUNTED_SIDES = (4, 6, 8, 10, 12, 20)
FEWEST_ROLLS = 30
FEWEST_ROLLS_FOR_LUCK = 10
NOTABLE_LUCK = 1.645
"""One player in twenty is luckier than this, and one unluckier."""
SMALLEST_EXPECTED_COUNT = 5
UNUSUAL = 0.05
SUSPECT = 0.001


class Tally(Struct, frozen=True):
    """How often each result came up on one kind of die."""

    die: int
    counts: dict[int, int]

    @property
    def rolls(self) -> int:
        return sum(self.counts.values())

    @property
    def chances(self) -> dict[int, float]:
        if self.die == THREE_D6:
            return {total: ways / ALL_WAYS for total, ways in sorted(WAYS_TO_ROLL.items())}
        return dict.fromkeys(range(1, self.die + 1), 1 / self.die)

    @property
    def mean(self) -> float:
        return sum(result * count for result, count in self.counts.items()) / self.rolls

    @property
    def fair_mean(self) -> float:
        return 10.5 if self.die == THREE_D6 else (self.die + 1) / 2

    @property
    def luck(self) -> float:
        """Standard errors by which the mean is better than a fair one: low is good on 3d6, high on other dice."""
        variance = sum(chance * (result - self.fair_mean) ** 2 for result, chance in self.chances.items())
        above = (self.mean - self.fair_mean) / math.sqrt(variance / self.rolls)
        return -above if self.die == THREE_D6 else above


class FairnessTest(Struct, frozen=True):
    """`p_value` is how often fair dice stray at least this far; None with too few rolls to say."""

    rolls: int
    p_value: float | None

    @property
    def verdict(self) -> Fairness:
        if self.p_value is None:
            return "too_few"
        return "suspect" if self.p_value < SUSPECT else "unusual" if self.p_value < UNUSUAL else "fair"


def main_tally(tallies: Iterable[Tally]) -> Tally:
    """The dice that decide success, 3d6 or a d20, else those rolled most."""
    return max(tallies, key=lambda tally: (tally.die in (THREE_D6, 20), tally.rolls))


def pooled(tallies: Iterable[Tally]) -> list[Tally]:
    """One tally for each kind of die."""
    by_die: dict[int, Counter[int]] = {}
    for tally in tallies:
        by_die.setdefault(tally.die, Counter()).update(tally.counts)
    return [Tally(die, dict(counts)) for die, counts in sorted(by_die.items())]


def fairness(tallies: Iterable[Tally]) -> FairnessTest:
    """Pearson's chi-squared test, summed over the kinds of dice that were rolled often enough."""
    kinds = pooled(tallies)
    binned = [_bins(tally) for tally in kinds if tally.rolls >= FEWEST_ROLLS]
    rolls = sum(tally.rolls for tally in kinds)
    if not binned:
        return FairnessTest(rolls, None)
    statistic = sum((seen - expected) ** 2 / expected for bins in binned for seen, expected in bins)
    return FairnessTest(rolls, chi_squared_tail(statistic, sum(len(bins) - 1 for bins in binned)))


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The closed form for whole degrees of freedom, which spares a dependency on SciPy."""
    half = statistic / 2
    if half == 0:
        return 1.0
    odd = freedom % 2
    powers = (step + odd / 2 for step in range(freedom // 2))
    series = sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, series + odd * math.erfc(math.sqrt(half)))


def _bins(tally: Tally) -> list[tuple[float, float]]:
    """Seen and expected counts, with neighbouring results merged until the test's approximation holds."""
    bins: list[tuple[float, float]] = []
    seen = expected = 0.0
    for result, chance in tally.chances.items():
        seen += tally.counts.get(result, 0)
        expected += chance * tally.rolls
        if expected >= SMALLEST_EXPECTED_COUNT:
            bins.append((seen, expected))
            seen = expected = 0.0
    bins[-1] = (bins[-1][0] + seen, bins[-1][1] + expected)
    return bins
