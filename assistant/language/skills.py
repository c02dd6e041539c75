"""Pairs the names of attributes and skills across languages."""

from functools import cache

from assistant.language.lexicon import Lexicon, entries, keyed, languages, read
from assistant.model.names import fold


def trait_key(name: str) -> str:
    """The same key for "Scassinare" and "Lockpicking". A specialisation in brackets is no part of it."""
    folded = fold(name.partition("(")[0])
    return _keys().get(folded, folded)


@cache
def keys_of(section: str) -> frozenset[str]:
    return frozenset(key for lang in languages() for key in read(lang)[section])


@cache
def _keys() -> dict[str, str]:
    sections = ("attributes", "doubtful", "d20", "skills")
    listed = (keyed(lang, section) for lang in reversed(languages()) for section in sections)
    return {entry.replace(" / ", " "): key for names in listed for entry, key in names.items()}


@cache
def mixed(section: str, key: str = "") -> Lexicon[str]:
    """A section, or one list of it, in all languages at once, since people mix them on a sheet."""
    if key:
        return Lexicon({entry: key for lang in languages() for entry in entries(read(lang)[section][key])})
    return Lexicon({entry: key for lang in languages() for entry, key in keyed(lang, section).items()})
