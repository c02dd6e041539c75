"""A question's language and terms, with the story around it set apart."""

import re

from msgspec import Struct

from assistant.handbook import library
from assistant.handbook.lexicon import Term, lexicon_for, tokens

_SENTENCE_BREAKS = re.compile(r"(?<=[.!?;:])\s+|\n")


class Reading(Struct, frozen=True):
    lang: str
    asked: list[Term]
    story: list[Term]
    """From the sentences that have no question mark, when another has one."""


def read(text: str, likely_lang: str) -> Reading:
    """`likely_lang` stands unless the words fit another language better."""
    asked: list[list[str]] = []
    story: list[list[str]] = []
    for sentence in _SENTENCE_BREAKS.split(text):
        (asked if "?" in sentence or "?" not in text else story).append(tokens(sentence))
    words = [word for sentence in (*asked, *story) for word in sentence]
    lang = max(library.languages(), key=lambda lang: (lexicon_for(lang).familiarity(words), lang == likely_lang))
    lexicon = lexicon_for(lang)
    return Reading(
        lang,
        [term for sentence in asked for term in lexicon.read(sentence)],
        [term for sentence in story for term in lexicon.read(sentence)],
    )
