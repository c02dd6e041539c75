"""Pearson's test of the dice. Fair dice fail a row once in a thousand runs."""

from collections import Counter

from assistant.rules.dice_source import DiceSource
from assistant.rules.luck import chi_squared_tail
from benchmarks.figures import Figure

ROLLS = 1_000_000
SIGNIFICANCE = 0.001


def of_dice(sized):
    """3d6 is counted by ordered triple, which would also show dice of one throw depending on each other."""
    rolls = sized(ROLLS)
    for count, sides in ((1, 6), (1, 20), (1, 100), (3, 6)):
        seen = Counter(tuple(DiceSource().roll(count, sides)) for _ in range(rolls))
        outcomes = sides**count
        statistic = sum(times**2 for times in seen.values()) * outcomes / rolls - rolls
        yield Figure(
            f"Uniformity of {count}d{sides} over {rolls:,} rolls, p",
            chi_squared_tail(statistic, outcomes - 1),
            "",
            SIGNIFICANCE,
            detail=f"χ² {statistic:.1f} with {outcomes - 1} degrees of freedom",
            more_is_better=True,
        )
