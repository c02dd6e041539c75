"""A distribution gathered into few enough rows for a phone."""

from itertools import accumulate

from msgspec import Struct

from assistant.rules.distribution import Distribution

MOST_ROWS = 16
_THIN_TAIL = 0.002


class Row(Struct, frozen=True):
    """An end is None where the row takes in a whole tail."""

    lowest: int | None
    highest: int | None
    chance: float


def histogram(chances: Distribution) -> tuple[Row, ...]:
    totals = sorted(chances)
    if len(totals) <= MOST_ROWS:
        return tuple(Row(total, total, chances[total]) for total in totals)
    low, high = _past_tail(totals, chances), _past_tail(totals[::-1], chances)
    span = (high - low) // MOST_ROWS + 1
    last = (high - low) // span
    sums = [0.0] * (last + 1)
    for total, chance in chances.items():
        sums[min(max((total - low) // span, 0), last)] += chance
    rows = []
    for index, chance in enumerate(sums):
        start, end = low + index * span, min(low + (index + 1) * span - 1, totals[-1])
        open_below, open_above = index == 0 and totals[0] < start, index == last and totals[-1] > end
        rows.append(Row(None if open_below else start, None if open_above else end, chance))
    return tuple(rows)


def _past_tail(totals: list[int], chances: Distribution) -> int:
    """Where the rows start. A tail is cut only if it is thinner than the average, so a flat die keeps its ends."""
    if chances[totals[0]] * len(totals) > 0.5:
        return totals[0]
    running = accumulate(chances[total] for total in totals)
    return next(total for total, so_far in zip(totals, running, strict=True) if so_far > _THIN_TAIL)
