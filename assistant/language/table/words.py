"""One language's words for the table, from grammar/LANG/table.toml."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from assistant.language.vocabulary import Lexicon, entries, languages, listings, read
from assistant.model.names import fold

_SIGNS = {"plus": 1, "minus": -1}


class Words:
    def __init__(self, lang: str) -> None:
        listed = read(lang, "table")
        self.articles = frozenset(entries(listed["articles"]))
        self.closings = frozenset(entries(listed["closings"]))
        self.lead_ins = Lexicon(_keyed(listed["lead_ins"]))
        self.phrases = _keyed(listed["phrases"])
        self.addressed_phrases = _keyed(listed["addressed_phrases"])
        self.openers = Lexicon(_tagged(listed["openers"]))
        self.tags = Lexicon(_tagged({**listed["openers"], **listed["words"]}))
        """Each entry's possible tags, with their values."""


@cache
def words_of(lang: str) -> Words:
    return Words(lang)


@cache
def sheet_words(section: str) -> Lexicon[str]:
    """In all languages at once, since people mix them on a sheet."""
    return Lexicon({entry: key for lang in languages() for entry, key in _keyed(read(lang, "table")[section]).items()})


@cache
def list_words(key: str) -> Lexicon[bool]:
    return Lexicon({entry: True for lang in languages() for entry in entries(read(lang, "table")["list"][key])})


def condition_synonyms(name: str) -> tuple[str, ...]:
    kinds, folded = sheet_words("conditions").meanings, fold(name)
    return tuple(other for other, kind in kinds.items() if kind == kinds.get(folded) and other != folded)


def _keyed(section: Mapping[str, str]) -> dict[str, str]:
    return {entry: key for key, listing in section.items() for entry in entries(listing)}


def _tagged(section: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    tagged: dict[str, dict[str, Any]] = {}
    for (tag, *named), listing in listings(section):
        value: Any = named[0] if named else None
        if tag == "NUMBER":
            value = int(value) if value.isdecimal() else float(value)
        for entry in entries(listing):
            tagged.setdefault(entry, {})[tag] = _SIGNS.get(value, value)
    return tagged
