"""Intents from the phrases of play: fatigue, wounds, load, saved rolls, conditions and turns."""

from itertools import pairwise
from typing import Literal

from assistant.language.game import read_game_phrase
from assistant.language.scanner import scan
from assistant.language.skills import trait_key
from assistant.language.table.lists import BadEntry, is_known_trait, is_standard_trait, read_entries
from assistant.language.table.message import Phrase, bare
from assistant.model import character_intents as characters
from assistant.model.campaign_intents import Usage
from assistant.model.intent import Intent, Unclear
from assistant.model.names import fold
from assistant.model.requests import Request

_SAVING_THROWS = frozenset({"fortitude", "reflex", "will", "st", "dx", "ht", "iq", "wisdom", "charisma"})


def lose(phrase: Phrase) -> Intent | None:
    return _change_pool(phrase, -phrase.value("NUMBER"))


def gain(phrase: Phrase) -> Intent | None:
    return _change_pool(phrase, phrase.value("NUMBER"))


def shift_pool(phrase: Phrase) -> Intent | None:
    return _change_pool(phrase, phrase.signed_number())


def two_changes(phrase: Phrase) -> Intent | None:
    """Each change is undone on its own, so each needs its own message."""
    return Usage("fp", phrase.text) if _concerns_a_sheet(phrase) else None


def _change_pool(phrase: Phrase, change: float) -> Intent | None:
    if phrase.has("INFLICT", "TO") and not (phrase.has("WHO") and (phrase.addressed or phrase.context.is_gm)):
        return None  # A player's "faccio 5 danni all'Orco" is for the GM to apply.
    if any(map(str.isdecimal, phrase.name("NAME"))) or not _concerns_a_sheet(phrase):
        return None  # A reason with a number in it holds a second request.
    if change != int(change):
        return Unclear("fraction", phrase.name("NUMBER"))
    return characters.ChangePool(phrase.value("POOL") or "hp", int(change), phrase.name("WHO"))


def _concerns_a_sheet(phrase: Phrase) -> bool:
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
    return characters.Rest(seconds, phrase.name("WHO"))


def carry(phrase: Phrase) -> Intent | None:
    if not (phrase.has("WEIGHT") or phrase.commanded) or not _concerns_a_sheet(phrase):
        return None
    way = phrase.value("CARRY", "CARRIES")
    kg = phrase.signed_number() * (phrase.value("WEIGHT") or 1)
    return characters.Carry(-abs(kg) if way == "less" else kg, way != "total" or phrase.has("SIGN"), phrase.name("WHO"))


def save_roll(phrase: Phrase) -> Intent | None:
    if (keyword := phrase.find("AS")) and (first := phrase.find("NAME", "TEXT")):
        name, roll = phrase.name("WHO"), phrase.text[first.start : keyword.start].strip()
    else:
        name, roll = phrase.name("NAME"), phrase.rest()
        is_a_saving_throw = not phrase.commanded and trait_key(name) in _SAVING_THROWS
        if not phrase.has("COLON") and (is_a_saving_throw or scan(roll)[0].type != "DICE"):
            return None
    if not (phrase.addressed or any(map(str.isdecimal, roll)) or is_known_trait(roll, phrase.context)):
        return None
    meaning = read_game_phrase(roll, addressed=True, context=phrase.context, command=True).intent
    if isinstance(meaning, Request):
        return characters.SaveRoll(name, roll)
    if phrase.addressed and phrase.has("COLON"):
        return meaning if isinstance(meaning, Unclear) else Usage("save", roll)
    return None


def forget_roll(phrase: Phrase) -> Intent | None:
    name = phrase.name("WHO")
    return characters.ForgetRoll(name) if phrase.addressed or fold(name) in phrase.context.saved_rolls else None


def condition(phrase: Phrase) -> Intent | None:
    name, value = phrase.name("NAME") or phrase.name("WHO"), phrase.signed_number()
    switch: Literal["on", "off"] | None = phrase.value("SWITCH", "STATE")
    if not switch and phrase.has("SCENE"):
        switch = "on"
    if (switch is None and value is None) or (switch == "off" and value is not None):
        return None
    if not (phrase.commanded or fold(name) in phrase.context.conditions or _names_a_new_condition(phrase)):
        return None
    if isinstance(value, float):
        return Unclear("fraction", phrase.name("NUMBER"))
    if value and not phrase.has("SIGN"):
        return Unclear("modifier_sign", f"{name} {value}") if phrase.addressed else None
    return characters.Condition(switch or "define", name, value)


def _names_a_new_condition(phrase: Phrase) -> bool:
    if phrase.has("CONDITION"):
        return phrase.addressed or phrase.has("SIGN")
    # "Percezione -2 per tutti" is a roll for the party.
    is_a_roll = phrase.has("WHO") or is_known_trait(phrase.name("NAME"), phrase.context)
    return phrase.has("SIGN") and not is_a_roll and (phrase.addressed or phrase.context.is_gm)


def remove_condition(phrase: Phrase) -> Intent | None:
    name = phrase.name("WHO")
    if phrase.addressed or fold(name) in phrase.context.conditions:
        return characters.Condition("delete" if phrase.value("REMOVE") == "hard" else "off", name)
    return None


def start_turns(phrase: Phrase) -> Intent | None:
    return _turn_order(phrase, "start")


def add_turns(phrase: Phrase) -> Intent | None:
    return _turn_order(phrase, "add") if phrase.addressed or phrase.context.turn_order_runs else None


def _turn_order(phrase: Phrase, action: Literal["start", "add"]) -> Intent | None:
    try:
        entries = read_entries(phrase.text, phrase.text_tokens(), phrase.lang, numbered_names=True)
    except BadEntry:
        return None
    if action == "start" and not phrase.commanded and entries:
        # "iniziativa Mirtilla +3" is one roll, "iniziativa +2 con vantaggio" another.
        is_a_list = phrase.has("COLON") or len(entries) > 1
        are_fighters = all(entry.number is not None or phrase.is_character(entry.name) for entry in entries)
        if not (is_a_list and are_fighters) or any(is_standard_trait(entry.name) for entry in entries):
            return None
    if any(entry.dice for entry in entries):
        return None
    system = phrase.value("SYSTEM")
    if not system and any(entry.sign for entry in entries):
        system = "d20"
    return characters.TurnOrder(action, tuple((bare(entry.name), entry.signed) for entry in entries), system)


def remove_turn(phrase: Phrase) -> Intent | None:
    leaving = characters.TurnOrder("remove", ((phrase.name("WHO"), None),))
    return leaving if phrase.addressed or phrase.context.turn_order_runs else None


FORMS = (
    *(lose, gain, two_changes, shift_pool, rest, carry, save_roll, forget_roll),
    *(condition, remove_condition, start_turns, add_turns, remove_turn),
)
