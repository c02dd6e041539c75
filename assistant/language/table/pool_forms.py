"""Intents from the phrases about fatigue, wounds, rest and load."""

from itertools import pairwise

from msgspec.structs import replace

from assistant.features.pools.values import Carry, ChangePool, ForParty, Recover, Rest, Together
from assistant.language.table.message import Phrase
from assistant.language.table.words import list_words
from assistant.model.intent import Intent, Unclear
from assistant.model.names import fold

_DIRECTIONS = {"LOSE": -1, "LOSES": -1, "GAIN": 1, "GAINS": 1}


def lose(phrase: Phrase) -> Intent | None:
    return _change_pool(phrase, -phrase.value("NUMBER"))


def gain(phrase: Phrase) -> Intent | None:
    return _change_pool(phrase, phrase.value("NUMBER"))


def shift_pool(phrase: Phrase) -> Intent | None:
    return _change_pool(phrase, phrase.signed_number())


def two_changes(phrase: Phrase) -> Intent | None:
    """The second keeps the first one's verb, unless it has its own."""
    changes, sign = [], 0
    for part, following in pairwise(phrase.parts):
        sign = _DIRECTIONS.get(part.type, sign)
        if part.type == "NUMBER":
            if part.value != int(part.value):
                return Unclear("fraction", part.word) if _concerns_a_sheet(phrase) else None
            change = ChangePool(following.value or "hp", sign * int(part.value), phrase.name("WHO"))
            changes.append(_for_whom(change, phrase))
    return Together(tuple(changes)) if _concerns_a_sheet(phrase) else None


def recover(phrase: Phrase) -> Intent | None:
    # From a player, "recupero tutto" picks things up.
    is_plain = phrase.has("POOL") or phrase.addressed or phrase.context.is_gm
    recovery = Recover(phrase.value("POOL"), phrase.name("WHO"))
    return _for_whom(recovery, phrase) if is_plain and _concerns_a_sheet(phrase) else None


def _change_pool(phrase: Phrase, change: float) -> Intent | None:
    if phrase.has("INFLICT", "TO") and not (phrase.has("WHO") and (phrase.addressed or phrase.context.is_gm)):
        return None  # A player's "faccio 5 danni all'Orco" is for the GM to apply.
    if any(map(str.isdecimal, phrase.name("NAME"))) or not _concerns_a_sheet(phrase):
        return None  # A reason with a number in it holds a second request.
    if change != int(change):
        return Unclear("fraction", phrase.name("NUMBER"))
    return _for_whom(ChangePool(phrase.value("POOL") or "hp", int(change), phrase.name("WHO")), phrase)


def _is_for_party(phrase: Phrase) -> bool:
    return (
        phrase.value("LOSE", "GAIN", "REST") == "party" or fold(phrase.name("WHO")) in list_words("everyone").meanings
    )


def _for_whom(change: ChangePool | Rest | Recover, phrase: Phrase) -> Intent:
    return ForParty(replace(change, who="")) if _is_for_party(phrase) else change


def _concerns_a_sheet(phrase: Phrase) -> bool:
    if _is_for_party(phrase):
        return phrase.addressed or (phrase.context.is_gm and bool(phrase.context.characters))
    who = phrase.name("WHO")
    return phrase.may_mean_character(who) if who else phrase.addressed or phrase.context.has_sheet


def rest(phrase: Phrase) -> Intent | None:
    if not (phrase.has("TIME") or phrase.commanded) or not _concerns_a_sheet(phrase):
        return None
    seconds, unit = 0.0, 60.0
    for part, following in pairwise([*phrase.parts, phrase.parts[0]]):
        if part.type == "NUMBER":
            # With no unit, "un'ora e mezza" keeps the last one and "un'ora e 20" means minutes.
            unit = following.value if following.type == "TIME" else unit if part.value < 1 else min(unit, 60)
            seconds += part.value * unit
    return _for_whom(Rest(seconds, phrase.name("WHO")), phrase)


def carry(phrase: Phrase) -> Intent | None:
    if not (phrase.has("WEIGHT") or phrase.commanded) or _is_for_party(phrase) or not _concerns_a_sheet(phrase):
        return None
    way = phrase.value("CARRY", "CARRIES")
    kg = phrase.signed_number() * (phrase.value("WEIGHT") or 1)
    return Carry(-abs(kg) if way == "less" else kg, way != "total" or phrase.has("SIGN"), phrase.name("WHO"))


FORMS = (lose, gain, recover, two_changes, shift_pool, rest, carry)
