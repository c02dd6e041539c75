"""Reads the word lists in grammar/LANG/, and finds entries of one or more words in a message."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence, Set
from functools import cache
from typing import Any, Generic, TypeVar

from assistant.language.compiled import GRAMMAR, compiled
from assistant.language.scanner import Token
from assistant.model.names import unaccented

Meaning = TypeVar("Meaning")

FIRST_LANGUAGE = "it"
_LONGEST_ENTRY = 40
_CHOICE = re.compile(r"\(([^()]*)\)")
_SPACING = str.maketrans({"'": " ", "-": " ", "/": " / ", "&": " & ", "\n": ","})


@cache
def languages() -> tuple[str, ...]:
    found = (path.parent.name for path in GRAMMAR.glob("*/words.toml"))
    return tuple(sorted(found, key=lambda lang: (lang != FIRST_LANGUAGE, lang)))


@cache
def read(lang: str) -> dict[str, Any]:
    """A language's files as one: each feature adds to the same few sections."""
    return compiled(f"lists.{lang}", lambda: _merged(lang))


def _merged(lang: str) -> dict[str, Any]:
    import tomllib

    merged: dict[str, Any] = {}
    for path in sorted((GRAMMAR / lang).glob("*.toml")):
        for keys, listing in listings(tomllib.loads(path.read_text(encoding="utf-8"))):
            table = merged
            for key in keys[:-1]:
                table = table.setdefault(key, {})
            table[keys[-1]] = f"{table.get(keys[-1], '')},{listing}"
    return merged


def keyed(lang: str, section: str) -> dict[str, str]:
    """Each entry of a section, with the key that it is listed under."""
    return {entry: key for key, listing in read(lang)[section].items() for entry in entries(listing)}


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


def openings_of(listed: Iterable[str]) -> set[str]:
    return {entry[:at] for entry in listed for at, letter in enumerate(entry) if letter == " "}


class Lexicon(Generic[Meaning]):
    """Entries of one or more words, each with a meaning."""

    def __init__(self, meanings: Mapping[str, Meaning], openings: Set[str] | None = None) -> None:
        self.meanings = meanings
        self._openings = openings_of(meanings) if openings is None else openings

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

    def everywhere(self, words: Sequence[str], passing: Container[str] = ()) -> list[tuple[int, int, Meaning, bool]]:
        """Every entry, overlapping ones too: its start and end, and whether no word of `passing` is inside."""
        meanings, openings, found = self.meanings, self._openings, []
        for start, word in enumerate(words):
            if word in meanings:
                found.append((start, start + 1, meanings[word], True))
            if word not in openings:
                continue
            runs = [(word, True)]
            for end, following in enumerate(words[start + 1 : start + _LONGEST_ENTRY], start + 2):
                open_runs = []
                for run, whole in runs:
                    longer = f"{run} {following}"
                    if longer in meanings:
                        found.append((start, end, meanings[longer], whole))
                    if longer in openings:
                        open_runs.append((longer, whole))
                if following in passing:
                    open_runs += [(run, False) for run, _ in runs]
                if not (runs := open_runs):
                    break
        return found
