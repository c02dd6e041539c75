"""Picks the card for a question that names its point, from the ordered cues of locales/points.toml."""

from collections.abc import Iterator, Set
from functools import cache

from msgspec import Struct

from assistant.features.handbook import library

NOT_COVERED = "-"
BY_LIKENESS = "?"


class Point(Struct, frozen=True):
    card: str
    wanted: tuple[frozenset[str], ...]
    """One term of each set."""
    unwanted: frozenset[str]

    def uses(self, terms: Set[str]) -> bool:
        return not all(map(terms.isdisjoint, self.wanted))


@cache
def every_point() -> tuple[Point, ...]:
    found = []
    for line in library.points().cues.splitlines():
        card, _, cues = line.partition(":")
        for cue in cues.split(";") if cues and not line.startswith("//") else ():
            parts = cue.split()
            wanted = tuple(frozenset(part.split("|")) for part in parts if not part.startswith("!"))
            found.append(Point(card, wanted, frozenset(part[1:] for part in parts if part.startswith("!"))))
    return tuple(found)


def fitting(terms: Set[str]) -> Iterator[Point]:
    """The most telling first."""
    for point in every_point():
        if not any(map(terms.isdisjoint, point.wanted)) and point.unwanted.isdisjoint(terms):
            yield point
