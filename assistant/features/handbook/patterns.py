"""Finds listed phrases among the words of a question. docs/handbook.md gives their notation."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set

from msgspec import Struct

from assistant.features.handbook import library

_WORDS = re.compile(r"\bpi(?:\+\+?|-)(?![a-z])|\b\de\b|\d*d\d+|\d+d\b|[+-]?\d+(?:[.,]\d+)?|[a-z]+|[?%+]|[,.:;!\n]")
_NUMBER = re.compile(r"[+-]?\d{1,6}(?:[.,]\d{1,3})?")
_SAME_MARKS = str.maketrans({"−": "-", "–": "-", "×": "x"})
_ACCENTS = re.compile("[\u0300-\u036f]")
_LONGEST_GAP = 3
PAUSE = ","


def words_of(text: str) -> list[str]:
    plain = _ACCENTS.sub("", unicodedata.normalize("NFD", text.lower().translate(_SAME_MARKS)))
    return [PAUSE if word in ".:;!\n" else word for word in _WORDS.findall(plain)]


def figure_in(word: str) -> float | None:
    return float(word.replace(",", ".")) if _NUMBER.fullmatch(word) else None


class _Step(Struct, frozen=True):
    words: frozenset[str]
    beginnings: tuple[str, ...]


class _Pattern(Struct, frozen=True):
    name: str
    steps: tuple[_Step, ...]
    hides: bool


class Found(Struct, frozen=True):
    name: str
    start: int
    end: int
    hides: bool
    """Its words mean nothing else."""
    number: float | None


class Patterns:
    def __init__(self, listed: Mapping[str, str], links: Set[str], spelled: Mapping[str, int]) -> None:
        self._links, self._spelled = links, spelled
        self._by_word: dict[str, list[_Pattern]] = defaultdict(list)
        self._by_beginning: dict[str, list[_Pattern]] = defaultdict(list)
        self._words: set[str] = set()
        self._beginnings: set[str] = set()
        for name, entries in listed.items():
            for entry in library.entries(entries):
                pattern = _Pattern(name, tuple(map(_step, entry.lstrip("=").split())), entry.startswith("="))
                for step in pattern.steps:
                    self._words.update(step.words)
                    self._beginnings.update(step.beginnings)
                for word in pattern.steps[0].words:
                    self._by_word[word].append(pattern)
                for beginning in pattern.steps[0].beginnings:
                    self._by_beginning[beginning].append(pattern)

    def knows(self, word: str) -> bool:
        return word in self._words or any(word[:length] in self._beginnings for length in range(1, len(word) + 1))

    def find(self, words: Sequence[str]) -> Iterator[Found]:
        """From left to right. They may overlap."""
        for start, word in enumerate(words):
            number = self._number(word)
            fitting = [*self._by_word.get(word, ()), *(self._by_word.get("#", ()) if number is not None else ())]
            for length in range(1, len(word) + 1):
                fitting += self._by_beginning.get(word[:length], ())
            for pattern in fitting:
                if (found := self._match(pattern.steps, words, start, None, skips_links=False)) is not None:
                    yield Found(pattern.name, start, found[0], pattern.hides, found[1])

    def _number(self, word: str) -> float | None:
        return self._spelled.get(word) if word.isalpha() else figure_in(word)

    def _match(
        self, steps: Sequence[_Step], words: Sequence[str], at: int, number: float | None, *, skips_links: bool
    ) -> tuple[int, float | None] | None:
        if not steps:
            return at, number
        if at >= len(words):
            return None
        step, word = steps[0], words[at]
        if "~" in step.words:
            for skipped in range(_LONGEST_GAP + 1):
                if found := self._match(steps[1:], words, at + skipped, number, skips_links=False):
                    return found
                if words[at + skipped : at + skipped + 1] == [PAUSE]:
                    break
            return None
        is_a_number = "#" in step.words
        if is_a_number and (value := self._number(word)) is not None:
            return self._match(steps[1:], words, at + 1, value, skips_links=True)
        if word in step.words or word.startswith(step.beginnings):
            return self._match(steps[1:], words, at + 1, number, skips_links=False)
        if (is_a_number or skips_links) and word in self._links:
            return self._match(steps, words, at + 1, number, skips_links=skips_links)
        return None


def _step(written: str) -> _Step:
    choices = written.split("|")
    return _Step(
        frozenset(each for each in choices if not each.endswith("*")),
        tuple(each[:-1] for each in choices if each.endswith("*")),
    )
