"""Tells which language a message is in."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from assistant.language.scanner import Token
from assistant.language.vocabulary import entries, languages, listings, read

# People mix in the other language's skill names far more than its grammar.
_EVERYDAY, _TERM, _ENDING = 6, 3, 1
_EVERYDAY_TAGS = {"ROLL", "ARTICLE", "PREP", "OF", "AND", "BUT", "LINK", "AT", "UNDER", "SIGN"}


def guess_language(tokens: Sequence[Token]) -> str | None:
    votes: dict[str, int] = {}
    for token in tokens:
        if token.type == "WORD":
            for lang, weight in _votes(token.word):
                votes[lang] = votes.get(lang, 0) + weight
    if not votes:
        return None
    best = max(votes, key=votes.__getitem__)
    lead = votes.pop(best) - max(votes.values(), default=0)
    return best if lead > _ENDING else None


@lru_cache(maxsize=16384)
def _votes(word: str) -> tuple[tuple[str, int], ...]:
    known = [(lang, _weights(lang)[word]) for lang in languages() if word in _weights(lang)]
    if known:
        return tuple(known) if len(known) < len(languages()) else ()
    return tuple((lang, _ENDING) for lang in languages() if len(word) > 3 and word.endswith(_endings(lang)))


@cache
def _endings(lang: str) -> tuple[str, ...]:
    return entries(read(lang, "words")["endings"])


@cache
def _weights(lang: str) -> dict[str, int]:
    return {entry: weight for weight, listing in _weighted(lang) for entry in entries(listing) if " " not in entry}


def _weighted(lang: str) -> Iterator[tuple[int, str]]:
    words = read(lang, "words")
    for name in ("skills", "cues"):
        yield from ((_TERM, listing) for _, listing in listings(read(lang, name)))
    for path, listing in listings(words["tags"]):
        yield _EVERYDAY if path[0] in _EVERYDAY_TAGS else _TERM, listing
    yield from ((_TERM, typos) for typos in words["typos"].values())
    yield _EVERYDAY, words["common"]
