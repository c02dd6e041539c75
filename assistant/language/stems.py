"""Tells the singular and the plural of a word for the same, in any language."""

from functools import cache, lru_cache

from assistant.language.lexicon import entries, languages, read

_SHORTEST_STEM = 3


@lru_cache(maxsize=16384)
def stems(word: str) -> frozenset[str]:
    """Of a folded word. Two words are forms of one when they share a stem."""
    cut = (word.removesuffix(ending) for ending in _endings())
    return frozenset({word, *(stem for stem in cut if len(stem) >= _SHORTEST_STEM)})


@cache
def listed(terminal: str) -> frozenset[str]:
    """A terminal's entries in every language."""
    return frozenset(entry for lang in languages() for entry in entries(read(lang)["words"][terminal]))


@cache
def _endings() -> frozenset[str]:
    return frozenset(ending for lang in languages() for ending in entries(read(lang)["noun_endings"]))
