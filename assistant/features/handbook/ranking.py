"""How well a question's text matches each card. Concepts are shared, so every language's cards teach the others."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from math import hypot, log

from assistant.features.handbook import library
from assistant.features.handbook.filling import filled
from assistant.features.handbook.keywords import Keyword, lexicon_for, tokens

NO_CARD = ""
"""Stands for the sample questions that are to be declined."""

_SATURATION = 2.0
_LENGTH_BIAS = 0.5
_ANSWER_WEIGHT = 0.3
"""An answer mentions much that its card is not about; the title and the sample questions count in full."""
_UNKNOWN_RARITY = 3.5


class Index:
    def __init__(self) -> None:
        counts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        samples: list[tuple[str, frozenset[str]]] = []
        for lang in library.languages():
            read = lexicon_for(lang).read
            for name, card in library.ranked_cards(lang).items():
                for key in keys(read(tokens(filled(card.answer, lang)))):
                    counts[name][key] += _ANSWER_WEIGHT
                for question in (card.title, *library.questions(card.asks)):
                    samples.append((name, frozenset(keys(read(tokens(question))))))
        for name, sample in samples:
            for key in sample:
                counts[name][key] += 1
        self._cards = _bm25(counts)

        for lang in library.languages():
            for question in library.questions(library.words(lang).unanswered):
                samples.append((NO_CARD, frozenset(keys(lexicon_for(lang).read(tokens(question))))))
        samples = list(dict.fromkeys(samples))
        holders = Counter(key for _, sample in samples for key in sample)
        self._rarity = {key: min(log(len(samples) / held), _UNKNOWN_RARITY + 1) for key, held in holders.items()}
        self._sample_cards = [name for name, _ in samples]
        self._samples: dict[str, dict[str, list[tuple[int, float]]]] = defaultdict(lambda: defaultdict(list))
        for number, (name, sample) in enumerate(samples):
            postings = self._samples[library.topic_of(name)]
            length = hypot(*map(self._rarity.__getitem__, sample))
            for key in sample:
                postings[key].append((number, self._rarity[key] / length))

    def knows(self, term: Keyword) -> bool:
        return bool(term.concepts) or f"~{term.stem}" in self._cards

    def relevance(self, query: Mapping[str, float]) -> dict[str, float]:
        """BM25 by card, for keys with their weights."""
        scores: dict[str, float] = defaultdict(float)
        for key, weight in query.items():
            for card, score in self._cards.get(key, ()):
                scores[card] += weight * score
        return scores

    def likeness(self, query: Mapping[str, float], topics: Iterable[str]) -> dict[str, float]:
        """From 0 to 1 for the cards of these topics: the cosine of the nearest sample. Unknown words lower it."""
        weights = {key: weight * self._rarity.get(key, _UNKNOWN_RARITY) for key, weight in query.items()}
        length = hypot(*weights.values())
        cosines: dict[int, float] = defaultdict(float)
        for topic in topics:
            postings = self._samples[topic]
            for key, weight in weights.items():
                share = weight / length
                for number, part in postings.get(key, ()):
                    cosines[number] += share * part
        return {self._sample_cards[number]: cosines[number] for number in sorted(cosines, key=cosines.__getitem__)}


@cache
def index() -> Index:
    return Index()


def keys(terms: Iterable[Keyword]) -> list[str]:
    """Concepts, and the stems of words that have none, marked so that the two cannot be confused."""
    return [key for term in terms for key in term.concepts or (f"~{term.stem}",)]


def _bm25(counts: Mapping[str, Mapping[str, float]]) -> dict[str, list[tuple[str, float]]]:
    holders = Counter(key for count in counts.values() for key in count)
    mean_length = sum(sum(count.values()) for count in counts.values()) / len(counts)
    postings = defaultdict(list)
    for name, count in counts.items():
        damping = _SATURATION * (1 - _LENGTH_BIAS + _LENGTH_BIAS * sum(count.values()) / mean_length)
        for key, times in count.items():
            rarity = log(1 + (len(counts) - holders[key] + 0.5) / (holders[key] + 0.5))
            postings[key].append((name, rarity * times * (_SATURATION + 1) / (times + damping)))
    return dict(postings)
