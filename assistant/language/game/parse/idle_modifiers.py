"""Sets aside the signed numbers that modify nothing: totals, waived penalties, model names, the weather."""

from assistant.language.game.phrase import Phrase
from assistant.language.scanner import Token

_LOWEST_MODEL_NUMBER = 7
_SHORTEST_SENTENCE = 3
_RANKS = range(1, 24)


def without_idle_modifiers(phrase: Phrase) -> Phrase:
    for modifier in phrase.of("MODIFIER"):
        if any(is_idle(phrase, modifier) for is_idle in _IDLE):
            phrase = phrase.retyped(modifier, "SYMBOL")
        elif _may_be_a_dash(phrase, modifier):
            phrase = phrase.retyped(modifier, "UNSIGNED")
    return phrase


def _is_waived(phrase: Phrase, modifier: Token) -> bool:
    """ "senza il -2", "non -2 ma -3"."""
    return phrase.has("waived") and phrase.marks(phrase.before(modifier), "waived")


def _is_their_total(phrase: Phrase, modifier: Token) -> bool:
    """ "-3 torso, -2 shock, totale -5"."""
    if not phrase.has("total"):
        return False
    others = [other.value for other in phrase.of("MODIFIER") if other is not modifier]
    beside = (phrase.before(modifier, ("COLON", "LINK", "OF")), phrase.after(modifier, ("OF",)))
    return len(others) > 1 and sum(others) == modifier.value and any(phrase.marks(word, "total") for word in beside)


def _is_a_model_number(phrase: Phrase, modifier: Token) -> bool:
    """The 47 of "Guns 13 with the AK-47". With no other level, "Katana-15" gives one."""
    if modifier.value > -_LOWEST_MODEL_NUMBER or not phrase.holds("NUMBER", "DICE"):
        return False
    name = phrase.before(modifier)
    attached = name.end == modifier.start and name.type in ("WORD", "UNIT", "TIMES", "PREP")
    return attached and phrase.text[name.start].isupper() and not phrase.marks(name, "circumstance")


def _is_a_temperature(phrase: Phrase, modifier: Token) -> bool:
    """ "-5 gradi" is the weather, but a d20 player's "+5 gradi" are ranks."""
    return phrase.has("degrees") and phrase.marks(phrase.after(modifier), "degrees") and modifier.value not in _RANKS


_IDLE = (_is_waived, _is_their_total, _is_a_model_number, _is_a_temperature)


def _may_be_a_dash(phrase: Phrase, modifier: Token) -> bool:
    """ "Furtività 12 — 3 guardie mi guardano"."""
    if not phrase.text.startswith("— ", modifier.start):
        return False
    clause = [chunk for chunk in phrase.clause_of(modifier) if chunk.at > modifier.at]
    is_a_sentence = len(clause) >= _SHORTEST_SENTENCE or phrase.has_between(modifier.end, len(phrase.text), "me")
    return is_a_sentence and phrase.after(modifier).type == "WORD" and not phrase.marks(clause[0], "circumstance")
