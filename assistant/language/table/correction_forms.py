"""Intents from the phrases that judge the last dice again: "ah no, era a -2"."""

from itertools import pairwise

from assistant.language.table.lists import USUAL_LEVELS, is_known_trait, key_of
from assistant.language.table.message import Phrase, bare
from assistant.language.table.words import list_words
from assistant.limits import MODIFIERS
from assistant.model.intent import Intent, OverLimit, Unclear
from assistant.model.names import fold
from assistant.model.requests import Correct, Modifier

_WORDS_IN_A_REASON = 5
_LOWEST_BARE_LEVEL = 7


def correct_modifiers(phrase: Phrase) -> Intent | None:
    if not (phrase.has("WAS", "FORGOT", "CORRECT", "ADD") or "oops" in phrase.cues):
        return None
    # "era -5 stamattina" is the weather.
    is_story = phrase.has("NAME") and not (phrase.has("FOR", "FORGOT") or phrase.addressed or _owns_up(phrase))
    return None if is_story else _correction(phrase, adds=phrase.has("FORGOT", "ADD"))


def correct_modifier(phrase: Phrase) -> Intent | None:
    """ "il malus era 3" and "il malus era -3" are the same."""
    number = phrase.value("NUMBER")
    if isinstance(number, float) or not phrase.context.has_roll_in_view:
        return None
    return Correct((Modifier(number * (phrase.value("SIGN") or phrase.value("MODIFIER_WAS"))),))


def correct_level(phrase: Phrase) -> Intent | None:
    if not (phrase.addressed or phrase.value("NUMBER") in USUAL_LEVELS):
        return None
    # With no word for what is corrected, "ah no, erano 3" counts something in the story.
    is_bare = not (phrase.addressed or phrase.has("WHO", "LEVEL", "CORRECT", "NOT"))
    if is_bare and (phrase.value("WAS") == "many" or phrase.value("NUMBER") < _LOWEST_BARE_LEVEL):
        return None
    if phrase.has("WHO") and not is_known_trait(phrase.name("WHO"), phrase.context):
        return None
    is_past = phrase.has("WAS") and (phrase.addressed or phrase.has("LEVEL"))
    return _correction(phrase, level=phrase.value("NUMBER")) if _owns_up(phrase) or is_past else None


def correct_target(phrase: Phrase) -> Intent | None:
    return _correction(phrase, target=phrase.value("NUMBER")) if _owns_up(phrase) or phrase.has("WAS") else None


def correct_named(phrase: Phrase) -> Intent | None:
    """ "ah no, era Acrobazia" names another skill, "ah no, era nella nebbia" a condition."""
    words = phrase.name("NAME")
    if not _owns_up(phrase) or any(map(str.isdecimal, phrase.text)) or len(words.split()) > _WORDS_IN_A_REASON:
        return None
    if not phrase.context.has_roll_in_view:
        return None
    if is_known_trait(words, phrase.context):
        return Correct(name=words, key=key_of(words))
    said = fold(words).split()
    for at in range(len(said)):
        if " ".join(said[at:]) in phrase.context.conditions and set(said[:at]) <= set(list_words("amid").meanings):
            return Correct(condition=words)
    return None


def _owns_up(phrase: Phrase) -> bool:
    return "oops" in phrase.cues or phrase.has("CORRECT", "NOT")


def _correction(
    phrase: Phrase, *, level: int | None = None, target: int | None = None, adds: bool = False
) -> Intent | None:
    modifiers = _modifiers(phrase)
    if modifiers is None or (phrase.has("TEXT") and not _is_the_old_number(phrase)):
        return None
    if not (phrase.commanded or (phrase.addressed and _owns_up(phrase) and phrase.has("WAS", "CORRECT") and modifiers)):
        # "it's 12" answers an open question before it corrects anything.
        answers = not modifiers and not _owns_up(phrase) and phrase.context.awaits_answer
        if answers or not phrase.context.has_roll_in_view:
            return None
    if len(modifiers) > MODIFIERS:
        return OverLimit("modifiers")
    if fraction := next((part for part in phrase.parts if isinstance(part.value, float)), None):
        return Unclear("fraction", phrase.text[fraction.start : fraction.end])
    return Correct(tuple(modifiers) or None, level, target, adds)


def _modifiers(phrase: Phrase) -> list[Modifier] | None:
    """None if a reason is more than a few words: it may hide another number, or a new roll."""
    modifiers: list[Modifier] = []
    for before, part in pairwise(phrase.parts):
        if part.type == "NUMBER" and before.type == "SIGN":
            modifiers.append(Modifier(before.value * part.value))
        elif part.type == "NAME":
            reason = bare(phrase.text[part.start : part.end])
            if len(reason.split()) > _WORDS_IN_A_REASON or any(map(str.isdecimal, reason)):
                return None
            modifiers[-1] = Modifier(modifiers[-1].value, reason)
    return modifiers


def _is_the_old_number(phrase: Phrase) -> bool:
    """What follows "non" in "era -2, non -3"."""
    types = [token.type for token in phrase.text_tokens() if token.type != "STOP"]
    return len(types) <= 3 and types[-1:] == ["NUMBER"]


FORMS = (correct_modifiers, correct_modifier, correct_level, correct_target, correct_named)
