"""Finds which of a sheet's weapons, skills and advantages some words speak of."""

from assistant.language.arms import weapons_of_kind
from assistant.language.skills import mixed, trait_key
from assistant.model.names import fold
from assistant.model.sheet import Sheet
from assistant.play.levels import mentions

_SHORTEST_WORD = 4


def weapon_in(words: str, sheet: Sheet) -> str:
    """By its name, a word of its name or its kind ("my gun"), if only one fits."""
    said = fold(words).split()
    is_any = any(word in mixed("arms", "any").meanings for word in said)
    ways = (
        [each for each in sheet.weapons if mentions(words, fold(each.name))],
        [each for each in sheet.weapons if any(len(w) >= _SHORTEST_WORD and mentions(each.name, w) for w in said)],
        weapons_of_kind(sheet, words),
        sheet.weapons * is_any,
    )
    names = {each.name for each in next(filter(None, ways), ())}
    longest = max(names, key=len, default="")
    return longest if all(mentions(longest, fold(name)) for name in names) else ""


def entry_in(words: str, sheet: Sheet) -> str:
    named = [each.name for each in sheet.traits if each.key == trait_key(words) or mentions(words, fold(each.name))]
    named += [each.name for each in sheet.advantages if mentions(words, fold(each.name))]
    is_a_weapon = any(fold(each.name) == fold(words) for each in sheet.weapons)
    exact = [name for name in named if fold(name) == fold(words) and not is_a_weapon]
    return next(iter(exact), "") or weapon_in(words, sheet) or max(named, key=len, default="")


def speaks_of_arms(words: str) -> bool:
    return any(word in mixed("arms").meanings for word in fold(words).split())
