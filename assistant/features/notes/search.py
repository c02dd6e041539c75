"""Finds the notes that hold a question's words, in the singular or the plural."""

import re
from collections.abc import Sequence
from functools import lru_cache

from assistant.language.stems import listed, stems
from assistant.model.names import fold

_ENOUGH_OF_A_QUESTION = 0.5
_MOST_KEYWORDS = 12
_SHORTEST_ROOT = 3
_MOST_CLAUSES = 6
_CLAUSE_END = re.compile(r"[,.;:?!\n]")


def keywords(text: str) -> list[frozenset[str]]:
    """The stems of each word that says what a text is about."""
    words = dict.fromkeys(word for word in fold(text).split() if len(word) > 1 or word.isdecimal())
    return [_roots(word) for word in words if word not in listed("NO_TOPIC")][:_MOST_KEYWORDS]


def best(wanted: Sequence[frozenset[str]], texts: Sequence[str], share: float) -> list[int]:
    """The indexes of the texts that hold the most keywords, if that is at least `share` of them."""
    counts = _counts(wanted, list(map(fold, texts))) if wanted else []
    most = max(counts, default=0)
    return [at for at, count in enumerate(counts) if count == most] if most and most >= share * len(wanted) else []


def answerable(text: str, notes: Sequence[str]) -> tuple[str, float] | None:
    """The clause of which one note holds the greatest share of keywords, if that is enough, and the share."""
    folded, shares = [fold(note) for note in notes], {}
    for clause in list(filter(str.strip, _CLAUSE_END.split(text)))[:_MOST_CLAUSES] if notes else ():
        if wanted := keywords(clause):
            shares[clause] = max(_counts(wanted, folded)) / len(wanted)
    found = max(shares.items(), key=lambda pair: pair[1], default=("", 0.0))
    return found if found[1] >= _ENOUGH_OF_A_QUESTION else None


def _counts(wanted: Sequence[frozenset[str]], folded: Sequence[str]) -> list[int]:
    """How many keywords each text holds. Only one that has a keyword's shortest root is cut into words."""
    counts = [0] * len(folded)
    for keyword in wanted:
        root = min(keyword, key=len)
        for at in [at for at, text in enumerate(folded) if root in text]:
            counts[at] += any(not keyword.isdisjoint(_roots(word)) for word in folded[at].split())
    return counts


@lru_cache(maxsize=4096)
def _roots(word: str) -> frozenset[str]:
    """ "pagare" is found in "ci paga"."""
    cut = (word.removesuffix(ending) for ending in listed("VERB_ENDING"))
    return stems(word).union(root for root in cut if len(root) >= _SHORTEST_ROOT)
