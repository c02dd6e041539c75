"""Reads the word lists in grammar/LANG/ and finds their entries in a message."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any, Generic, TypeVar

import grammar
from assistant.language.scanner import Token
from assistant.model.names import unaccented

Meaning = TypeVar("Meaning")

FIRST_LANGUAGE = "it"
_CHOICE = re.compile(r"\(([^()]*)\)")
_SPACING = str.maketrans({"'": " ", "-": " ", "/": " / ", "\n": ","})


@cache
def languages() -> tuple[str, ...]:
    found = (folder.name for folder in files(grammar).iterdir() if folder.joinpath("words.toml").is_file())
    return tuple(sorted(found, key=lambda lang: (lang != FIRST_LANGUAGE, lang)))


@cache
def read(lang: str, name: str) -> dict[str, Any]:
    return tomllib.loads(files(grammar).joinpath(lang, f"{name}.toml").read_text(encoding="utf-8"))


def entries(listing: str) -> Iterator[str]:
    """Expands "tir(o|a), (|un) d'oro" into folded entries: commas or lines separate, brackets offer choices."""
    for entry in unaccented(listing).lower().translate(_SPACING).split(","):
        if "(" in entry:
            for choice in product(*[part.split("|") for part in _CHOICE.split(entry)]):
                yield " ".join("".join(choice).split())
        elif entry := entry.strip():
            yield entry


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
