"""Tells a verb that orders a roll now from one that denies, supposes, remembers or asks about it."""

from msgspec import Struct

from assistant.language.game.decide.talk import is_only_talk
from assistant.language.game.phrase import Phrase, is_firm
from assistant.language.scanner import Token

_NOT_AN_ORDER = ("supposing", "asking", "odds", "explaining")
_DAMPERS = (*_NOT_AN_ORDER, "negation", "remark", "impersonal", "obliged")
_SUBJECT_LENGTH = 2
# People end a sentence with an emoji in place of a full stop.
_FIRST_EMOJI = "\u2600"


class Order(Struct):
    """The verbs that ask for a roll now. A `firm` one means little else ("tiro"); the rest often do ("provo")."""

    verbs: list[Token]
    firm: list[Token]

    def is_for_a_skill(self, phrase: Phrase) -> bool:
        """A firm order, or "prova di..." and "... check" when they are not asked or told about."""
        tests = any(phrase.marks(verb, "testing") for verb in self.verbs)
        return bool(self.firm) or (tests and not phrase.has("asking", "succeeded", "failed"))


def order_in(phrase: Phrase) -> Order:
    verbs = [verb for verb in phrase.of("ROLL") if _is_a_verb(phrase, verb) and not _is_damped(phrase, verb)]
    if not phrase.addressed:
        verbs = [verb for verb in verbs if not is_only_talk(phrase, verb)]
    return Order(verbs, [verb for verb in verbs if is_firm(verb) or _casts_the_dice(phrase, verb)])


def _casts_the_dice(phrase: Phrase, verb: Token) -> bool:
    thing = phrase.after(verb).type
    return phrase.marks(verb, "casting") and (thing == "DIE" or (thing == "DICE" and phrase.holds("SKILL", "TARGET")))


def _is_a_verb(phrase: Phrase, verb: Token) -> bool:
    """Or a noun or an infinitive that a request hangs on: "faccio il tiro", "puoi tirare"; not "il tiro di ieri"."""
    previous = phrase.before(verb)
    if verb.lead in ("the", "my") and previous.type != "ROLL" and not phrase.addressed:
        return phrase.has_in_clause(verb, "polite") or phrase.after(verb).type in ("COLON", "SKILL")
    if verb.value == "infinitive" and previous.clause == verb.clause:
        fully_stated = phrase.after(phrase.after(verb)).label is phrase.after(verb) and phrase.holds("MODIFIER")
        return fully_stated or phrase.has_between(phrase.clause_range(verb)[0], verb.end, "polite")
    return previous.type != "DICE" or (is_firm(verb) and not previous.lead)  # "a d20 check"


def _is_damped(phrase: Phrase, verb: Token) -> bool:
    if not phrase.has(*_DAMPERS):
        return False
    opening = phrase.clause_range(verb)[0]
    if max(phrase.text[phrase.before(verb).end : verb.start], default="") >= _FIRST_EMOJI:
        opening = verb.start
    # An infinitive or a noun hangs on all that precedes it in the clause; a finite verb only on its subject.
    hangs = verb.value == "infinitive" or bool(verb.lead)
    near = opening if hangs else max(opening, phrase.span(verb.at - _SUBJECT_LENGTH)[0].start)
    adjacent = opening if hangs else max(opening, phrase.before(verb).start)
    if (
        _is_denied(phrase, verb, adjacent)
        or _is_asked_about(phrase, verb, opening, near)
        or phrase.marks(verb, "remark")
    ):
        return True
    return phrase.addressed and phrase.before(verb).type == "WORD" and phrase.has_in_clause(verb, "explaining")


def _is_denied(phrase: Phrase, verb: Token, start: int) -> bool:
    """ "niente tiro: la apri" forbids the roll; in "niente tiro d20+2" the word only opens the sentence."""
    only_opens = phrase.marks(phrase.before(verb), "opener") and phrase.after(verb).type in ("DICE", "SKILL", "UNDER")
    return phrase.has_between(start, verb.start, "negation") and not only_opens


def _is_asked_about(phrase: Phrase, verb: Token, opening: int, near: int) -> bool:
    if phrase.has_between(near, verb.end, "impersonal"):
        # "si tira Vista 13" calls for a roll, where "si tira 3d6" explains the game.
        calls = phrase.after(verb, ("UNDER", "OF")).type == "SKILL" and not phrase.is_questioned(verb)
        return not calls or phrase.has_between(opening, verb.start, *_NOT_AN_ORDER)
    if phrase.has_between(opening, verb.end, "obliged") and phrase.is_questioned(verb):
        return True
    courteous = phrase.has_between(near, verb.start, "polite")  # "se mi puoi tirare"
    # In "per decidere chi prende cosa tiro un d6" the question word belongs to the verb before.
    embedded = near > opening and phrase.after(verb).type == "DICE" and not phrase.is_questioned(verb)
    if embedded and not phrase.has_between(opening, near, "asking", "explaining"):
        return phrase.has_between(near, verb.start, "supposing", "odds") and not courteous
    return phrase.has_between(near, verb.start, *(("odds", "asking") if courteous else _NOT_AN_ORDER))
