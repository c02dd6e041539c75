"""Tells the dice that a message only mentions from those that it wants rolled."""

from assistant.language.game.phrase import Phrase, is_firm, label_of
from assistant.language.scanner import Token
from assistant.rules.expression import Dice


def without_mentioned_dice(phrase: Phrase) -> Phrase:
    """In "metto via il d20: 3d6 contro 12" the first die is story, since a whole request follows it."""
    for dice in phrase.of("DICE"):
        if _is_in_passing(phrase, dice) and any(_is_a_request(phrase, dice, c) for c in phrase.span(dice.at + 1)):
            phrase = phrase.retyped(dice, "WORD")
    return phrase


def _is_in_passing(phrase: Phrase, dice: Token) -> bool:
    bare = isinstance(dice.value, Dice) and not dice.value.operators
    in_a_sentence = dice.lead in ("the", "my") or phrase.before(dice).type in ("WORD", "PREP", "OF", "LINK")
    if not bare or not in_a_sentence or phrase.after(dice).type == "AND":
        return False
    clause = phrase.clause_of(dice)
    ordered = any(c.type == "ROLL" and (is_firm(c) or phrase.marks(c, "casting")) for c in clause)
    return not ordered and not any(chunk.type in ("NUMBER", "MODIFIER") for chunk in clause)


def _is_a_request(phrase: Phrase, dice: Token, chunk: Token) -> bool:
    if chunk.clause == dice.clause:
        return False
    if chunk.type == "DICE":
        ordered = any(word.type in ("ROLL", "NUMBER") for word in phrase.clause_of(chunk))
        return ordered or dice.lead == "the"
    if chunk.type != "NUMBER":
        return False
    return label_of(chunk) in ("SKILL", "LEVEL") if dice.value.sides == 20 else label_of(chunk) == "TARGET"
