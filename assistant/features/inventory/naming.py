"""Which of the things that are held a name means."""

from collections.abc import Sequence
from functools import cache

from assistant.language.lexicon import entries, languages, read
from assistant.language.skills import mixed
from assistant.language.stems import listed, stems
from assistant.model.context import Context
from assistant.model.names import fold, is_form_of, kind_of
from assistant.model.sheet import Item

ANY_MONEY = "any"
CURRENCY_SIGNS = {"$": "dollar", "€": "euro", "£": "sterling"}


def currency(name: str) -> str:
    """The key of a kind of money, by any of its names: "mo" and "monete d'oro" are both "gold"."""
    return CURRENCY_SIGNS.get(name) or _currencies().get(fold(name), "")


def same(name: str, items: Sequence[Item]) -> Item | None:
    """The thing of that very name, in the singular or the plural."""
    exact = (item for item in items if item.name.casefold() == name.casefold())
    return next(exact, None) or next((item for item in items if _is_same(name, item.name)), None) or _purse(name, items)


def _purse(name: str, items: Sequence[Item]) -> Item | None:
    """Whoever holds only "money" holds it in whatever currency is named."""
    purses = [item for item in items if currency(item.name)] if currency(name) else []
    return purses[0] if len(purses) == 1 and currency(purses[0].name) == ANY_MONEY else None


def meant(name: str, items: Sequence[Item]) -> list[Item]:
    """That thing, or else all whose names hold those words: "pozione" for "pozioni di cura"."""
    if item := same(name, items):
        return [item]
    if money := currency(name):
        return [item for item in items if money == ANY_MONEY and currency(item.name)]
    said = _words(name)
    return [item for item in items if said and all(any(word & own for own in _words(item.name)) for word in said)]


def only_slots(name: str, items: Sequence[Item]) -> Item | None:
    """ "Slot" and "slot incantesimo" are one count."""
    names = mixed("cues", "spell_slot").meanings
    return next((item for item in items if fold(name) in names and fold(item.name) in names), None)


def is_a_creature(word: str, context: Context) -> bool:
    """The "briganti" of "aggiungi 2 briganti", where the table has a Brigante."""
    return any(is_form_of(word, kind_of(key) or key) for key in context.characters)


def _is_same(name: str, other: str) -> bool:
    if currency(name) or currency(other):
        return currency(name) == currency(other)
    said, own = _words(name), _words(other)
    return bool(said) and len(said) == len(own) and all(a & b for a, b in zip(said, own, strict=True))


def _words(name: str) -> list[frozenset[str]]:
    return [stems(word) for word in fold(name).split() if word not in listed("PARTITIVE")]


@cache
def _currencies() -> dict[str, str]:
    kinds = (each for lang in languages() for each in read(lang)["words"]["MONEY"].items())
    return {name: kind for kind, listing in kinds for name in entries(listing)}
