"""A question's language and terms, with the story around it set apart."""

import re
from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from assistant.handbook import library
from assistant.handbook.lexicon import Term, lexicon_for, tokens

_SENTENCE_BREAKS = re.compile(r"(?<=[.!?;:])\s+|[\n…—\U0001f300-\U0001faff]")
_CORRECTION = "correction"


class Reading(Struct, frozen=True):
    lang: str
    words: list[str]
    asked: list[Term]
    story: list[Term]
    """From the sentences that have no question mark, when another has one, and from before a "no, sorry"."""


def read(text: str, likely_lang: str) -> Reading:
    """`likely_lang` stands unless the words fit another language better."""
    asked: list[list[str]] = []
    story: list[list[str]] = []
    for sentence in _SENTENCE_BREAKS.split(text):
        (asked if "?" in sentence or "?" not in text else story).append(tokens(sentence))
    words = [word for sentence in (*asked, *story) for word in sentence]
    lang = max(library.languages(), key=lambda lang: (lexicon_for(lang).familiarity(words), lang == likely_lang))
    terms = _terms(asked, lang)
    amended = max((at for at, term in enumerate(terms) if _CORRECTION in term.concepts), default=-1)
    taken_back = [term for term in terms[: amended + 1] if _CORRECTION not in term.concepts]
    reading = Reading(lang, words, terms[amended + 1 :], _terms(story, lang) + taken_back)
    # A bare "is that right?" asks about what came before it.
    return reading if _has_known_subject(reading.asked) else Reading(lang, words, reading.story + reading.asked, [])


def subject(terms: Iterable[Term]) -> list[Term]:
    """Leaves out the terms that only give a question its form, such as "how" and "may"."""
    return [term for term in terms if not term.concepts or not _phrasing().issuperset(term.concepts)]


def _has_known_subject(terms: list[Term]) -> bool:
    return any(term.concepts or term.outside for term in subject(terms))


@cache
def _phrasing() -> frozenset[str]:
    return frozenset(library.entries(library.outline().phrasing))


def _terms(sentences: list[list[str]], lang: str) -> list[Term]:
    lexicon = lexicon_for(lang)
    return [term for sentence in sentences for term in lexicon.read(lexicon.respelled(sentence))]
