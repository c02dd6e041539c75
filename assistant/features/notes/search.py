"""Finds the notes that hold a question's words, in the singular or the plural."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

from assistant.language.stems import listed, stems
from assistant.model.names import fold

_ENOUGH_OF_A_QUESTION = 0.5
_MOST_KEYWORDS = 12
_SHORTEST_ROOT = 3
_MOST_CLAUSES = 6
_INDEXES_KEPT = 4
_CLAUSE_END = re.compile(r"[,.;:?!\n]")


def keywords(text: str) -> list[frozenset[str]]:
    """The stems of each word that says what a text is about."""
    words = dict.fromkeys(word for word in fold(text).split() if len(word) > 1 or word.isdecimal())
    return [_roots(word) for word in words if word not in listed("NO_TOPIC")][:_MOST_KEYWORDS]


def best(wanted: Sequence[frozenset[str]], texts: tuple[str, ...], share: float) -> list[int]:
    """The indexes of the texts that hold the most keywords, if that is at least `share` of them."""
    counts = _counts(wanted, texts)
    most = max(counts.values(), default=0)
    return sorted(at for at, count in counts.items() if count == most) if most >= share * len(wanted) else []


def answerable(text: str, notes: tuple[str, ...]) -> tuple[str, float] | None:
    """The clause of which one note holds the greatest share of keywords, if that is enough, and the share."""
    shares = {}
    for clause in list(filter(str.strip, _CLAUSE_END.split(text)))[:_MOST_CLAUSES] if notes else ():
        if wanted := keywords(clause):
            shares[clause] = max(_counts(wanted, notes).values(), default=0) / len(wanted)
    found = max(shares.items(), key=lambda pair: pair[1], default=("", 0.0))
    return found if found[1] >= _ENOUGH_OF_A_QUESTION else None


def _counts(wanted: Sequence[frozenset[str]], texts: tuple[str, ...]) -> Counter[int]:
    """How many keywords each text holds."""
    index = _index(texts) if wanted else {}
    return Counter(at for keyword in wanted for at in {at for root in keyword for at in index.get(root, ())})


@lru_cache(maxsize=_INDEXES_KEPT)
def _index(texts: tuple[str, ...]) -> dict[str, list[int]]:
    """The texts that hold each root. It is made again only when the notes have changed."""
    index = defaultdict(list)
    for at, text in enumerate(texts):
        for root in _roots_in(text):
            index[root].append(at)
    return dict(index)


def _roots_in(text: str) -> set[str]:
    return {root for word in set(fold(text).split()) for root in _roots(word)}


@lru_cache(maxsize=4096)
def _roots(word: str) -> frozenset[str]:
    """ "pagare" is found in "ci paga"."""
    cut = (word.removesuffix(ending) for ending in listed("VERB_ENDING"))
    return stems(word).union(root for root in cut if len(root) >= _SHORTEST_ROOT)
