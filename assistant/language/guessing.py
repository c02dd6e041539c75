"""Tells which language a message is in."""

from collections.abc import Sequence
from functools import cache, lru_cache

from assistant.language.compiled import compiled
from assistant.language.lexicon import entries, languages, listings, read
from assistant.language.scanner import Token

# People mix in the other language's skill names far more than its grammar.
_EVERYDAY, _TERM, _ENDING = 6, 3, 1
_SHORT = 6
_TELLING = ("attributes", "d20", "skills", "terms", "cues", "words", "phrases", "addressed_phrases", "typos")
_EVERYDAY_TAGS = {"ROLL", "ARTICLE", "PREP", "OF", "AND", "BUT", "LINK", "AT", "UNDER", "SIGN"}


def guess_language(tokens: Sequence[Token], usual: str | None = None) -> str | None:
    """Whoever uses the everyday words of their `usual` language has to use more of another to leave it."""
    votes: dict[str, int] = {}
    for word in {token.word for token in tokens if token.type == "WORD"}:
        for lang, weight in _votes(word):
            votes[lang] = votes.get(lang, 0) + weight
    if usual and votes.get(usual, 0) >= _EVERYDAY and len(votes) > 1:
        votes[usual] += _TERM
    if not votes:
        return None
    best = max(votes, key=votes.__getitem__)
    lead = votes.pop(best) - max(votes.values(), default=0)
    is_disputed = max(votes.values(), default=0) >= _TERM and len(tokens) <= _SHORT
    return best if lead > (_TERM if is_disputed else _ENDING) else None


@lru_cache(maxsize=16384)
def _votes(word: str) -> tuple[tuple[str, int], ...]:
    known = [(lang, _weights(lang)[word]) for lang in languages() if word in _weights(lang)]
    if known:
        return tuple(known) if len(known) < len(languages()) else ()
    endings = {lang: entries(read(lang)["endings"]) for lang in languages()}
    return tuple((lang, _ENDING) for lang in languages() if len(word) > 3 and word.endswith(endings[lang]))


@cache
def _weights(lang: str) -> dict[str, int]:
    def build() -> dict[str, int]:
        lists = read(lang)
        weighted = [(_TERM, listing) for _, listing in listings({name: lists[name] for name in _TELLING})]
        weighted += [(_EVERYDAY if at[0] in _EVERYDAY_TAGS else _TERM, each) for at, each in listings(lists["tags"])]
        weighted.append((_EVERYDAY, lists["common"]))
        return {entry: weight for weight, listing in weighted for entry in entries(listing) if " " not in entry}

    return compiled(f"votes.{lang}", build)
