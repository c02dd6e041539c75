"""Turns the words of one language into concepts that all languages share."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from msgspec import Struct

from assistant.handbook import library
from assistant.handbook.spelling import Speller
from assistant.model.names import unaccented

_TOKENS = re.compile(r"\b1/3\b|\d+[.,]\d+|[+-]\d+|d%|\d*%|[^\W_]+")
_DIGITS = re.compile(r"\d+")
_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "x"})
_ANY_NUMBER = "#"


class Term(Struct, frozen=True):
    """A word or a set phrase. Two terms are alike if they share their stem or a concept."""

    stem: str
    concepts: tuple[str, ...] = ()
    outside: tuple[tuple[str, str], ...] = ()
    """Subjects that no card covers, each after how surely it says so: ("plainly", "magic")."""


class Lexicon:
    def __init__(self, lang: str) -> None:
        import Stemmer

        words = library.words(lang)
        self._stem = lru_cache(maxsize=16384)(Stemmer.Stemmer(words.stemmer, 0).stemWord)
        self._articles = frozenset(library.entries(words.articles))
        self._listed: dict[str, Term] = {}
        self._phrases: dict[str, dict[tuple[str, ...], Term]] = defaultdict(dict)
        for entry in library.entries(words.ignored):
            self._learn(entry)
        for concept, listed in (*library.outline().symbols.items(), *words.concepts.items()):
            for entry in library.entries(listed):
                self._learn(entry, concepts=(concept,))
        for sureness, subjects in words.outside.items():
            for subject, listed in subjects.items():
                for entry in library.entries(listed):
                    self._learn(entry, outside=((sureness, subject),))

        self._forms: dict[str, list[str]] = defaultdict(list)
        for word in self._listed:
            self._forms[self._stem(word)].append(word)
        written = tokens(" ".join(f"{card.title} {card.answer} {card.asks}" for card in library.cards(lang).values()))
        self._stems = {*self._forms, *map(self._stem, written)}
        self._stems.update(stem for phrases in self._phrases.values() for phrase in phrases for stem in phrase)
        self._speller = Speller([*self._listed, *written])
        self._word = lru_cache(maxsize=16384)(self._look_up)

    def familiarity(self, words: Sequence[str]) -> int:
        """How much of a text is in this language. A stem alone may be a coincidence, so a listed word counts double."""
        return sum(
            2 if word in self._listed or word in self._articles else self._stem(word) in self._stems for word in words
        )

    def read(self, words: Sequence[str]) -> list[Term]:
        """The terms that carry meaning. A phrase hides what is inside it, except for numbers."""
        found = [self._word(word) for word in words if word not in self._articles]
        keys = [key for key, _ in found]
        terms = []
        covered = 0
        for start, (key, term) in enumerate(found):
            length, phrase = max(self._phrases_at(keys, start), key=lambda match: match[0], default=(1, term))
            if start + length > covered:
                covered = start + length
                if phrase.stem:
                    terms.append(phrase)
            elif key.isdigit():
                terms.append(term)
        return terms

    def _phrases_at(self, keys: list[str], start: int) -> Iterator[tuple[int, Term]]:
        for first in {keys[start], _shape(keys[start])}:
            for phrase, term in self._phrases.get(first, {}).items():
                rest = keys[start + 1 : start + len(phrase)]
                if len(rest) == len(phrase) - 1 and all(map(_fits, phrase[1:], rest)):
                    yield len(phrase), term

    def _learn(self, entry: str, concepts: tuple[str, ...] = (), outside: tuple[tuple[str, str], ...] = ()) -> None:
        words = [word for word in entry.split() if word not in self._articles] or [entry]
        stems = tuple(map(self._stem, words))
        earlier = self._listed.get(words[0]) if len(words) == 1 else self._phrases[stems[0]].get(stems)
        if earlier:
            concepts, outside = (*earlier.concepts, *concepts), (*earlier.outside, *outside)
        term = Term(" ".join(stems) if concepts or outside else "", tuple(dict.fromkeys(concepts)), outside)
        if len(words) == 1:
            self._listed[words[0]] = term
        else:
            self._phrases[stems[0]][stems] = term

    def _look_up(self, word: str) -> tuple[str, Term]:
        """The word's stem, by which phrases are matched, and its term, whose stem is empty if it is to be ignored."""
        if not word.isalpha():
            return word, self._listed.get(word) or self._listed.get(_shape(word)) or Term(word)
        if self._stem(word) not in self._stems:
            word = self._speller.corrected(word)
        stem = self._stem(word)
        # Unrelated words can share a stem (scala, scalare), so the listed form that is most like this one decides.
        forms = self._forms.get(stem, ())
        form = max(forms, key=lambda form: (form == word, sum(map(str.__eq__, form, word))), default="")
        return stem, self._listed.get(form) or Term(stem)


@cache
def lexicon_for(lang: str) -> Lexicon:
    return Lexicon(lang)


def tokens(text: str) -> list[str]:
    return _TOKENS.findall(unaccented(text.translate(_SIGNS)).casefold())


@lru_cache(maxsize=16384)
def _shape(word: str) -> str:
    return _DIGITS.sub(_ANY_NUMBER, word).replace(",", ".")


def _fits(wanted: str, key: str) -> bool:
    return wanted == key or (wanted == _ANY_NUMBER and key.isdigit())
