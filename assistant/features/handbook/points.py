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

    def fits(self, terms: Set[str]) -> bool:
        return not any(map(terms.isdisjoint, self.wanted)) and self.unwanted.isdisjoint(terms)


@cache
def every_point() -> tuple[Point, ...]:
    return _parsed(library.points().cues)


@cache
def every_d20_point() -> tuple[Point, ...]:
    return _parsed(library.points().d20_cues)


@cache
def every_page() -> tuple[Point, ...]:
    """Their `card` is a help page."""
    return _parsed(library.points().pages)


def _parsed(lines: str) -> tuple[Point, ...]:
    found = []
    for line in lines.splitlines():
        card, _, cues = line.partition(":")
        for cue in cues.split(";") if cues and not line.startswith("//") else ():
            parts = cue.split()
            wanted = tuple(frozenset(part.split("|")) for part in parts if not part.startswith("!"))
            found.append(Point(card, wanted, frozenset(part[1:] for part in parts if part.startswith("!"))))
    return tuple(found)


def fitting(terms: Set[str]) -> Iterator[Point]:
    """The most telling first."""
    points, filed = every_point(), _places_by_term()
    places = sorted({place for term in terms for place in filed.get(term, ())})
    return (points[place] for place in places if points[place].fits(terms))


@cache
def _places_by_term() -> dict[str, list[int]]:
    """A point is filed under its narrowest set of terms, so that few are tried."""
    filed: dict[str, list[int]] = {}
    for place, point in enumerate(every_point()):
        for term in min(point.wanted, key=len):
            filed.setdefault(term, []).append(place)
    return filed


def fitting_page(terms: Set[str]) -> str | None:
    return next((page.card for page in every_page() if page.fits(terms)), None)
