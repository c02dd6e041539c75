"""Turns the words of a question into concepts that all languages share."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import pairwise

from msgspec import Struct

from assistant.features.handbook import library
from assistant.features.handbook.filling import filled
from assistant.language.scanner import Token, scan
from assistant.language.spelling import Speller

_DIGITS = re.compile(r"\d+")
REREAD = 32
"""How many texts' readings are kept: one message is read at several stages, with the questions before it."""
_ANY_NUMBER = "#"
_TOO_STRANGE_FOR_TYPOS = 3
_SENTENCE_BREAKS = re.compile(r"(?<=[.!?;:])\s+|[\n…—\U0001f300-\U0001faff]")
_CORRECTION = "correction"


class Keyword(Struct, frozen=True, gc=False):
    """A word or a set phrase. Two terms are alike if they share their stem or a concept."""

    stem: str
    """Empty for a word that is to be ignored."""
    concepts: tuple[str, ...] = ()
    outside: tuple[str, ...] = ()
    """How surely it names a subject that no card covers: "always", "plainly" or "perhaps"."""


class _Phrases(Struct):
    """A trie of stems."""

    term: Keyword | None = None
    longer: dict[str, "_Phrases"] = {}


class Concepts:
    def __init__(self, lang: str) -> None:
        import Stemmer

        words = library.words(lang)
        self._stem = lru_cache(maxsize=16384)(Stemmer.Stemmer(words.stemmer, 0).stemWord)
        self._articles = frozenset(library.entries(words.articles))
        self._listed = {",": Keyword("")}  # Ignored, but no phrase runs across it.
        self._phrases = _Phrases()
        self._stems: set[str] = set()
        self._learn(words.ignored)
        for concept, listed in (*library.outline().symbols.items(), *words.concepts.items()):
            self._learn(listed, concepts=(concept,))
        for sureness, subjects in words.outside.items():
            self._learn(",".join(subjects.values()), outside=(sureness,))

        self._forms: dict[str, list[str]] = defaultdict(list)
        for word in self._listed:
            self._forms[self._stem(word)].append(word)
        texts = (f"{card.title} {filled(card.answer, lang)} {card.asks}" for card in library.cards(lang).values())
        written = dict.fromkeys(tokens(" ".join((*texts, words.unanswered))))
        self._stems.update(map(self._stem, written))
        self._corrected = lru_cache(maxsize=4096)(
            Speller(filter(str.isalpha, dict.fromkeys([*self._listed, *written])), shortest=4).corrected
        )
        self._word = lru_cache(maxsize=16384)(self._look_up)

    def familiarity(self, words: Sequence[str]) -> int:
        """How much of a text is in this language. A stem alone may be a coincidence, so a listed word counts double."""
        return sum(2 if word in self._listed or word in self._articles else self.knows(word) for word in words)

    def stems(self, words: Sequence[str]) -> list[str]:
        return [self._stem(word) for word in words if word not in self._articles]

    def respelled(self, words: Sequence[str]) -> list[str]:
        """Among many strange words, one that is close to a known word is likelier to be strange too than a typo."""
        mended = [word if self.knows(word) else self._corrected(word) for word in words]
        return mended if sum(not self.knows(word) for word in mended) < _TOO_STRANGE_FOR_TYPOS else list(words)

    def read(self, words: Sequence[str]) -> list[Keyword]:
        """The terms that carry meaning. A phrase hides what is inside it, except for numbers."""
        found = [self._word(word) for word in words if word not in self._articles]
        stems = [stem for stem, _ in found]
        terms = []
        covered = 0
        for start, (stem, word) in enumerate(found):
            end, phrase = self._longest_phrase(stems, start)
            if end > covered:
                covered = end
                terms.append(phrase or word)
            elif stem.isdigit():
                terms.append(word)
        return [term for term in terms if term.stem]

    def knows(self, word: str) -> bool:
        return self._stem(word) in self._stems or word in self._articles or not word.isalpha()

    def _longest_phrase(self, stems: list[str], start: int) -> tuple[int, Keyword | None]:
        longest: tuple[int, Keyword | None] = (start + 1, None)
        node: _Phrases | None = self._phrases
        end = start
        while node and end < len(stems):
            stem = stems[end]
            node = node.longer.get(stem) or (node.longer.get(_ANY_NUMBER) if stem.isdigit() else None)
            end += 1
            if node and node.term:
                longest = (end, node.term)
        return longest

    def _learn(self, listed: str, concepts: tuple[str, ...] = (), outside: tuple[str, ...] = ()) -> None:
        for entry in library.entries(listed):
            stems = self.stems(entry.split())
            self._stems.update(stems)
            term = Keyword(" ".join(stems) if concepts or outside else "", concepts, outside)
            if " " in entry:
                node = self._phrases
                for stem in stems:
                    node = node.longer.setdefault(stem, _Phrases())
                node.term = _merged(node.term, term)
            else:
                self._listed[entry] = _merged(self._listed.get(entry), term)

    def _look_up(self, word: str) -> tuple[str, Keyword]:
        if not word.isalpha():
            shape = _DIGITS.sub(_ANY_NUMBER, word).replace(",", ".")
            return word, self._listed.get(word) or self._listed.get(shape) or Keyword(word)
        stem = self._stem(word)
        if word not in self._listed:
            # Unrelated words can share a stem (scala, scalare), so the listed form that is most like this one decides.
            word = max(self._forms.get(stem, ()), key=lambda form: sum(map(str.__eq__, form, word)), default=word)
        return stem, self._listed.get(word) or Keyword(stem)


@cache
def lexicon_for(lang: str) -> Concepts:
    return Concepts(lang)


def tokens(text: str) -> list[str]:
    """The scanner's words and numbers. A sign or a slash stays with its number, and a comma parts phrases."""
    words: list[str] = []
    scanned = scan(text.replace("×", "x"))
    for before, token in pairwise([Token("", "", -1, -1), *scanned]):
        touches = before.end == token.start and bool(words)
        if touches and token.type == "NUMBER" and before.type in ("SIGN", "WORD"):
            words[-1] += token.word
        elif token.type in ("WORD", "NUMBER", "DICE", "COMMA", "SIGN") or token.word in ("%", "/"):
            words.append(token.word.rstrip("!"))
    joined_up = " ".join(words).replace("1 / 3", "1/3").replace("1 -100", "1-100")
    return [word for word in joined_up.split() if word not in ("+", "-", "/")]


def _merged(earlier: Keyword | None, term: Keyword) -> Keyword:
    if earlier is None:
        return term
    concepts = tuple(dict.fromkeys((*earlier.concepts, *term.concepts)))
    return Keyword(term.stem, concepts, (*earlier.outside, *term.outside))


class Query(Struct, frozen=True):
    lang: str
    words: list[str]
    asked: list[Keyword]
    story: list[Keyword]
    """From the sentences that have no question mark, when another has one, and from before a "no, sorry"."""


@lru_cache(maxsize=REREAD)
def read(text: str, likely_lang: str) -> Query:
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
    reading = Query(lang, words, terms[amended + 1 :], _terms(story, lang) + taken_back)
    # A bare "is that right?" asks about what came before it.
    return reading if _has_known_subject(reading.asked) else Query(lang, words, reading.story + reading.asked, [])


def subject(terms: Iterable[Keyword]) -> list[Keyword]:
    """Leaves out the terms that only give a question its form, such as "how" and "may"."""
    return [term for term in terms if not term.concepts or not _phrasing().issuperset(term.concepts)]


def _has_known_subject(terms: list[Keyword]) -> bool:
    return any(term.concepts or term.outside for term in subject(terms))


@cache
def _phrasing() -> frozenset[str]:
    return frozenset(library.entries(library.outline().phrasing))


def _terms(sentences: list[list[str]], lang: str) -> list[Keyword]:
    lexicon = lexicon_for(lang)
    return [term for sentence in sentences for term in lexicon.read(lexicon.respelled(sentence))]
