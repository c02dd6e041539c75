"""One language's words for the table, from grammar/LANG/table.toml."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Any

from assistant.language.scanner import Token
from assistant.language.vocabulary import Lexicon, entries, languages, listings, read

# A phrase that starts with a name has one of these tags soon after it.
AFTER_A_NAME = frozenset(
    {"CARRIES", "DAMAGE", "GAINS", "GM", "HISTORY", "LOSES", "OF_REST", "POOL", "RESTS", "RIGGED", "RISES", "SCENE"}
    | {"SHEET", "STATS"}
)
TELLING_WORDS = 9
"""How far into a message its first table word may be."""
_SIGNS = {"plus": 1, "minus": -1}


class Words:
    def __init__(self, lang: str) -> None:
        self._listed = read(lang, "table")
        self.articles = frozenset(entries(self._listed["articles"]))
        self.closings = frozenset(entries(self._listed["closings"]))
        self.lead_ins = Lexicon(_keyed(self._listed["lead_ins"]))
        self.phrases = _keyed(self._listed["phrases"])
        self.addressed_phrases = _keyed(self._listed["addressed_phrases"])
        self.openers = Lexicon(_tagged(self._listed["openers"]))

    @cached_property
    def tags(self) -> Lexicon[dict[str, Any]]:
        """Each entry's possible tags, with their values."""
        return Lexicon(_tagged({**self._listed["openers"], **self._listed["words"]}))

    @cached_property
    def after_a_name(self) -> frozenset[str]:
        return frozenset(_longest(entry) for entry, tags in self.tags.meanings.items() if AFTER_A_NAME & tags.keys())

    def telling(self) -> set[str]:
        """Every table phrase holds one of these."""
        corrections = entries(self._listed["lead_ins"]["oops"])
        whole = (*self.phrases, *self.addressed_phrases, *self.openers.meanings, *corrections)
        return {*map(_longest, whole), *self.after_a_name}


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


def languages_to_try(tokens: Sequence[Token]) -> list[str]:
    """The gate: most talk ends here, with none."""
    first = {token.word for token in tokens[:TELLING_WORDS]}
    return [lang for lang, telling in _telling_words() if not telling.isdisjoint(first)]


@cache
def _telling_words() -> list[tuple[str, set[str]]]:
    return [(lang, words_of(lang).telling()) for lang in languages()]


def _longest(entry: str) -> str:
    """Usually the rarest word too."""
    return max(entry.split(), key=len) if " " in entry else entry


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
