"""Finds the card, among those that a GM wrote, that answers a question."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from assistant.features.handbook.keywords import Keyword, Query, lexicon_for, subject, tokens
from assistant.features.handbook.ranking import index
from assistant.model.table_state import OwnCard

_ENOUGH = 0.4
_ENOUGH_TO_OVERRULE = 0.65


def find_own(reading: Query, cards: Sequence[OwnCard], *, handbook_answers: bool) -> OwnCard | None:
    """A card's fit is the mean of how much of its title the question has, and how much of the question it has."""
    if not cards:
        return None
    asked = subject(reading.asked)
    as_typed = map(Keyword, lexicon_for(reading.lang).stems(reading.words))
    said = _marks((*reading.asked, *reading.story, *as_typed))
    novel = [term for term in asked if not index().knows(term)]
    best, best_fit = None, 0.0
    for card in cards:
        title, written = _analysed(card, reading.lang)
        fit = (_share(title, said) + _share(asked, written)) / 2
        rivalled = handbook_answers and not _share(novel, written)
        if fit > best_fit and fit >= (_ENOUGH_TO_OVERRULE if rivalled else _ENOUGH):
            best, best_fit = card, fit
    return best


@lru_cache(maxsize=1024)
def _analysed(card: OwnCard, lang: str) -> tuple[list[Keyword], frozenset[str]]:
    lexicon = lexicon_for(lang)
    title = lexicon.read(tokens(card.title))
    # A title may be made only of words that the handbook ignores, such as "Tavern".
    telling = subject(title) or [Keyword(stem) for stem in lexicon.stems(tokens(card.title))]
    return telling, _marks((*title, *lexicon.read(tokens(card.body))))


def _marks(terms: Iterable[Keyword]) -> frozenset[str]:
    return frozenset(mark for term in terms for mark in (f"~{term.stem}", *term.concepts))


def _share(terms: Sequence[Keyword], marks: frozenset[str]) -> float:
    return sum(f"~{term.stem}" in marks or not marks.isdisjoint(term.concepts) for term in terms) / (len(terms) or 1)
