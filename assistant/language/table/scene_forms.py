"""Intents from the phrases of play: saved rolls, conditions and turns."""

from itertools import takewhile
from typing import Literal

from msgspec.structs import replace

from assistant.features.conditions.values import Condition
from assistant.features.saved_rolls import ForgetRoll, SaveRoll
from assistant.features.turns.values import TurnOrder
from assistant.language.game.reading import read_game_phrase
from assistant.language.scanner import scan
from assistant.language.skills import trait_key
from assistant.language.table.lists import BadEntry, is_known_trait, is_standard_trait, read_entries
from assistant.language.table.message import Phrase, bare
from assistant.language.table.words import condition_synonyms
from assistant.model.intent import Intent, Unclear, Usage
from assistant.model.names import fold
from assistant.model.requests import Request

_SAVING_THROWS = frozenset({"fortitude", "reflex", "will", "st", "dx", "ht", "iq", "wisdom", "charisma"})


def save_roll(phrase: Phrase) -> Intent | None:
    if (keyword := phrase.find("AS")) and (first := phrase.find("NAME", "TEXT")):
        roll, name = phrase.text[first.start : keyword.start].strip(), phrase.text[keyword.end : phrase.parts[-1].end]
        if _signs_of_a_roll(bare(name), phrase) > _signs_of_a_roll(roll, phrase):
            name, roll = roll, name.strip(" :")  # "save chop as 2d+1"
        name = bare(name)
    else:
        name, roll = phrase.name("NAME"), phrase.rest()
        is_a_saving_throw = not phrase.commanded and trait_key(name) in _SAVING_THROWS
        if not phrase.has("COLON") and (is_a_saving_throw or scan(roll)[0].type != "DICE"):
            return None
    if not (phrase.addressed or any(map(str.isdecimal, roll)) or is_known_trait(roll, phrase.context)):
        return None
    meaning = read_game_phrase(roll, addressed=True, context=phrase.context, command=True).intent
    if isinstance(meaning, Request):
        return SaveRoll(name, roll)
    if phrase.addressed and phrase.has("COLON"):
        return meaning if isinstance(meaning, Unclear) else Usage("save", roll)
    return None


def _signs_of_a_roll(text: str, phrase: Phrase) -> int:
    """Dice or a skill count for more than a number, which a name may have too."""
    tokens = scan(text)
    words = " ".join(token.word for token in takewhile(lambda token: token.type == "WORD", tokens))
    is_rolled = any(token.type == "DICE" for token in tokens) or is_known_trait(words, phrase.context)
    return 2 * is_rolled + any(map(str.isdecimal, text))


def forget_roll(phrase: Phrase) -> Intent | None:
    name = phrase.name("WHO")
    return ForgetRoll(name) if phrase.addressed or fold(name) in phrase.context.saved_rolls else None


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
    return Condition(switch or "define", name, value, () if value is None else condition_synonyms(name))


def _names_a_new_condition(phrase: Phrase) -> bool:
    if phrase.has("CONDITION"):
        return phrase.addressed or phrase.has("SIGN")
    if phrase.has("GIVES"):
        # "l'anello dà +1" only describes a thing.
        return (
            phrase.has("SIGN")
            and bool(condition_synonyms(phrase.name("WHO")))
            and (phrase.addressed or phrase.context.is_gm)
        )
    # "Percezione -2 per tutti" is a roll for the party.
    is_a_roll = phrase.has("WHO") or is_known_trait(phrase.name("NAME"), phrase.context)
    return phrase.has("SIGN") and not is_a_roll and (phrase.addressed or phrase.context.is_gm)


def remove_condition(phrase: Phrase) -> Intent | None:
    name = phrase.name("WHO")
    if phrase.addressed or fold(name) in phrase.context.conditions:
        return Condition("delete" if phrase.value("REMOVE") == "hard" else "off", name)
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
    if phrase.has("NUMBER"):  # "aggiungi Lupo all'iniziativa con velocità 7"
        entries = [replace(entry, number=phrase.value("NUMBER"), sign=phrase.value("SIGN") or 0) for entry in entries]
    if not system and any(entry.sign for entry in entries):
        system = "d20"
    return TurnOrder(action, tuple((bare(entry.name), entry.signed) for entry in entries), system)


def remove_turn(phrase: Phrase) -> Intent | None:
    leaving = TurnOrder("remove", ((phrase.name("WHO"), None),))
    return leaving if phrase.addressed or phrase.context.turn_order_runs else None


FORMS = (save_roll, forget_roll, condition, remove_condition, start_turns, add_turns, remove_turn)
