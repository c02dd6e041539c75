"""Which topics a set of concepts points to, and how strongly."""

from collections import defaultdict
from collections.abc import Set
from functools import cache

from msgspec import Struct

from assistant.handbook import library


class Cue(Struct, frozen=True):
    topic: str
    strength: float
    wanted: tuple[frozenset[str], ...]
    """One concept of each set."""
    unwanted: frozenset[str]


def strengths(concepts: Set[str]) -> dict[str, float]:
    """The strongest cue that fits, by topic."""
    found: dict[str, float] = {}
    for concept in concepts:
        for cue in _by_concept().get(concept, ()):
            if (
                cue.strength > found.get(cue.topic, 0)
                and cue.unwanted.isdisjoint(concepts)
                and not any(map(concepts.isdisjoint, cue.wanted))
            ):
                found[cue.topic] = cue.strength
    return found


def every() -> list[Cue]:
    return [
        _parsed(name, strength, written)
        for name, topic in library.outline().topics.items()
        for strength, cues in topic.cues.items()
        for written in cues
    ]


def _parsed(topic: str, strength: float, written: str) -> Cue:
    parts = written.split()
    wanted = tuple(frozenset(part.split("|")) for part in parts if not part.startswith("!"))
    return Cue(topic, strength, wanted, frozenset(part[1:] for part in parts if part.startswith("!")))


@cache
def _by_concept() -> dict[str, list[Cue]]:
    filed = defaultdict(list)
    for cue in every():
        for concept in min(cue.wanted, key=len):
            filed[concept].append(cue)
    return dict(filed)
