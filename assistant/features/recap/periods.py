"""Cuts a table's record into stretches of play, at the evenings that the GM closed and at pauses."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from assistant.limits import PAUSE_SECONDS

_FEWEST_GAPS_FOR_A_PACE = 8
_USUAL_GAPS_IN_A_PAUSE = 4
_LONGEST_LULL = 8
"""In pauses."""


def periods(moments: Collection[float], closings: Sequence[float]) -> list[tuple[float, float]]:
    """The first and last moment of each, the latest stretch first."""
    times = sorted(set(moments))
    pause = _pause([later - earlier for earlier, later in pairwise(times)])
    found = [(time, time) for time in times[:1]]
    for earlier, later in pairwise(times):
        # An evening that the GM closed is one, however long it took by chat.
        is_whole = later - earlier < _LONGEST_LULL * pause and any(later <= closing for closing in closings)
        if (later - earlier > pause and not is_whole) or any(earlier <= closing < later for closing in closings):
            found.append((later, later))
        else:
            found[-1] = found[-1][0], later
    return found[::-1]


def _pause(gaps: Sequence[float]) -> float:
    """A table that plays by chat leaves hours between its moves, and has not paused."""
    if len(gaps) < _FEWEST_GAPS_FOR_A_PACE:
        return PAUSE_SECONDS
    return max(PAUSE_SECONDS, _USUAL_GAPS_IN_A_PAUSE * sorted(gaps)[len(gaps) * 3 // 4])
