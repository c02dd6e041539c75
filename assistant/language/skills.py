"""Pairs the names of attributes and skills across languages."""

from functools import cache

from assistant.language.vocabulary import entries, languages, read
from assistant.model.names import fold


def trait_key(name: str) -> str:
    """The same key for "Scassinare" and "Lockpicking". A specialisation in brackets is no part of it."""
    folded = fold(name.partition("(")[0])
    return _keys().get(folded, folded)


@cache
def keys_of(section: str) -> frozenset[str]:
    return frozenset(key for lang in languages() for key in read(lang, "skills")[section])


@cache
def _keys() -> dict[str, str]:
    return {
        entry.replace(" / ", " "): key
        for lang in reversed(languages())
        for section in read(lang, "skills").values()
        for key, listing in section.items()
        for entry in entries(listing)
    }
