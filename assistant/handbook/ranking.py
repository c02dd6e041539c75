"""BM25 over the cards of one language."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from math import log

from assistant.handbook import library
from assistant.handbook.lexicon import Term, lexicon_for, tokens

_SATURATION = 1.2
_LENGTH_BIAS = 0.5
_ANSWER_WEIGHT = 0.3
"""An answer mentions much that its card is not about; the title and the sample questions count in full."""


class Index:
    def __init__(self, lang: str) -> None:
        lexicon = lexicon_for(lang)
        counts: dict[str, dict[str, float]] = {}
        for name, card in library.cards(lang).items():
            counts[name] = count = defaultdict(float)
            for text, weight in ((card.title, 1), (card.asks, 1), (card.answer, _ANSWER_WEIGHT)):
                for key in keys(lexicon.read(tokens(text))):
                    count[key] += weight
        holders = Counter(key for count in counts.values() for key in count)
        mean_length = sum(sum(count.values()) for count in counts.values()) / len(counts)
        self._postings: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for name, count in counts.items():
            damping = _SATURATION * (1 - _LENGTH_BIAS + _LENGTH_BIAS * sum(count.values()) / mean_length)
            for key, times in count.items():
                rarity = log(1 + (len(counts) - holders[key] + 0.5) / (holders[key] + 0.5))
                self._postings[key].append((name, rarity * times * (_SATURATION + 1) / (times + damping)))

    def knows(self, term: Term) -> bool:
        return bool(term.concepts) or f"~{term.stem}" in self._postings

    def scores(self, query: Mapping[str, float]) -> dict[str, float]:
        """By card, for keys with their weights."""
        scores: dict[str, float] = defaultdict(float)
        for key, weight in query.items():
            for card, score in self._postings.get(key, ()):
                scores[card] += weight * score
        return scores


@cache
def index_for(lang: str) -> Index:
    return Index(lang)


def keys(terms: Iterable[Term]) -> list[str]:
    """Concepts, and the stems of words that have none, marked so that the two cannot be confused."""
    return [key for term in terms for key in term.concepts or (f"~{term.stem}",)]
