"""The linear scorer. Talk, or a question if the assistant is addressed, always scores 0."""

import sys
from collections import defaultdict
from functools import cache
from itertools import repeat

from assistant.language.compiled import GRAMMAR
from assistant.language.evidence import Features

WEIGHTS = GRAMMAR / "weights.txt"


def score(features: Features) -> float:
    return sum([sum(map(_weights_of(name).get, listed, repeat(0.0))) for name, listed in features])


def strongest(features: Features, count: int) -> list[tuple[str, float]]:
    totals: dict[str, float] = defaultdict(float)
    for name, listed in features:
        for feature in listed:
            totals[feature] += _weights_of(name).get(feature, 0.0)
    return sorted(totals.items(), key=lambda pair: -abs(pair[1]))[:count]


@cache
def _weights_of(name: str) -> dict[str, float]:
    """The classes share most of their features and values, and keep one copy of each."""
    lines = (line.partition(" ") for line in _sections().pop(name, "").splitlines())
    return {sys.intern(feature): _number(weight) for weight, _, feature in lines if feature}


_number = cache(float)


@cache
def _sections() -> dict[str, str]:
    """A class is parsed only when it is first needed."""
    sections = (section.partition("]\n") for section in WEIGHTS.read_text(encoding="utf-8").split("\n[")[1:])
    return {name: lines for name, _, lines in sections}


def forget_weights() -> None:
    """For training: from now on every reading scores 0, and none is sure enough to be acted on."""
    _sections().clear()
    _weights_of.cache_clear()
