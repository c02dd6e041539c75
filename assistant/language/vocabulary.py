"""Reads the word lists in grammar/LANG/ and finds their entries in a message."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, Generic, TypeVar

import grammar
from assistant.language.scanner import Token
from assistant.model.names import unaccented

Meaning = TypeVar("Meaning")

FIRST_LANGUAGE = "it"
_CHOICE = re.compile(r"\(([^()]*)\)")
_SPACING = str.maketrans({"'": " ", "-": " ", "/": " / ", "&": " & ", "\n": ","})


@cache
def languages() -> tuple[str, ...]:
    found = (folder.name for folder in files(grammar).iterdir() if folder.joinpath("words.toml").is_file())
    return tuple(sorted(found, key=lambda lang: (lang != FIRST_LANGUAGE, lang)))


@cache
def read(lang: str, name: str) -> dict[str, Any]:
    return tomllib.loads(files(grammar).joinpath(lang, f"{name}.toml").read_text(encoding="utf-8"))


def listings(table: Mapping[str, Any], path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    """Every word list in a table, however deep, with the keys that lead to it."""
    for key, value in table.items():
        if isinstance(value, str):
            yield (*path, key), value
        else:
            yield from listings(value, (*path, key))


@cache
def entries(listing: str) -> tuple[str, ...]:
    """Expands "tir(o|a), (|un) d'oro" into folded entries: commas or lines separate, brackets offer choices."""
    written = unaccented(listing).lower().translate(_SPACING).split(",")
    expanded = (choice.split() for entry in written for choice in (_choices(entry) if "(" in entry else (entry,)))
    return tuple([" ".join(words) for words in expanded if words])


def _choices(entry: str) -> Iterator[str]:
    innermost = _CHOICE.search(entry)
    if innermost is None:
        yield entry
        return
    for choice in innermost[1].split("|"):
        yield from _choices(entry[: innermost.start()] + choice + entry[innermost.end() :])


class Lexicon(Generic[Meaning]):
    """Entries of one or more words, each with a meaning."""

    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        self.meanings = meanings
        self._openings = {entry.rpartition(" ")[0] for entry in meanings}
        unshortened = self._openings
        while unshortened := {opening.rpartition(" ")[0] for opening in unshortened} - self._openings:
            self._openings |= unshortened

    def longest(self, tokens: Sequence[Token], at: int) -> tuple[Meaning | None, int]:
        """The meaning of the longest entry that starts at a token, and the index just past it."""
        words = tokens[at].word
        at += 1
        found, end = self.meanings.get(words), at
        while words in self._openings and at < len(tokens):
            words = f"{words} {tokens[at].word}"
            at += 1
            if words in self.meanings:
                found, end = self.meanings[words], at
        return found, end

    def everywhere(self, tokens: Sequence[Token]) -> Iterator[tuple[Meaning, Token, Token]]:
        """Every entry in the message, overlapping ones too, with its first and last token."""
        meanings, openings = self.meanings, self._openings
        for at, first in enumerate(tokens):
            words = first.word
            if words in meanings:
                yield meanings[words], first, first
            while words in openings and (at := at + 1) < len(tokens):
                words = f"{words} {tokens[at].word}"
                if words in meanings:
                    yield meanings[words], first, tokens[at]
