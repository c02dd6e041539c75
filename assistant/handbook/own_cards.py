"""Finds the card, among those that a GM wrote, that answers a question."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from assistant.handbook import library
from assistant.handbook.lexicon import Term, lexicon_for, tokens
from assistant.handbook.ranking import index_for
from assistant.handbook.reading import Reading
from assistant.model.handbook_results import OwnCard

_ENOUGH = 0.4
_ENOUGH_TO_OVERRULE = 0.65


def find_own(reading: Reading, cards: Sequence[OwnCard], *, handbook_answers: bool) -> OwnCard | None:
    """A card's fit is the mean of how much of its title the question has, and how much of the question it has."""
    if not cards:
        return None
    asked = _subject(reading.asked)
    said = _marks((*reading.asked, *reading.story))
    novel = [term for term in asked if not index_for(reading.lang).knows(term)]
    best, best_fit = None, 0.0
    for card in cards:
        title, written = _analysed(card, reading.lang)
        fit = (_share(title, said) + _share(asked, written)) / 2
        rivalled = handbook_answers and not _share(novel, written)
        if fit > best_fit and fit >= (_ENOUGH_TO_OVERRULE if rivalled else _ENOUGH):
            best, best_fit = card, fit
    return best


@lru_cache(maxsize=1024)
def _analysed(card: OwnCard, lang: str) -> tuple[list[Term], frozenset[str]]:
    lexicon = lexicon_for(lang)
    title = lexicon.read(tokens(card.title))
    return _subject(title), _marks((*title, *lexicon.read(tokens(card.body))))


def _subject(terms: Iterable[Term]) -> list[Term]:
    return [term for term in terms if not term.concepts or not _phrasing().issuperset(term.concepts)]


@cache
def _phrasing() -> frozenset[str]:
    return frozenset(library.entries(library.outline().phrasing))


def _marks(terms: Iterable[Term]) -> frozenset[str]:
    return frozenset(mark for term in terms for mark in (f"~{term.stem}", *term.concepts))


def _share(terms: Sequence[Term], marks: frozenset[str]) -> float:
    return sum(f"~{term.stem}" in marks or not marks.isdisjoint(term.concepts) for term in terms) / (len(terms) or 1)
