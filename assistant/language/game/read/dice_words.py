"""Reads keep, drop, reroll, explode and advantage when they are said in words."""

from typing import Any

from msgspec.structs import replace

from assistant.language.game.doubt import Doubt
from assistant.language.game.phrase import Phrase
from assistant.language.game.read.levels import counts_things, whole_number
from assistant.language.scanner import Token
from assistant.model.intent import Unclear
from assistant.rules.expression import Dice, DiceOperator
from assistant.rules.terms import Edge

OPERATOR_CUES = ("keep", "drop", "highest", "lowest", "advantage", "disadvantage", "reroll", "explode")
_EDGES: tuple[Edge, ...] = ("advantage", "disadvantage")
_REACH = 5


def edge_of(phrase: Phrase) -> Edge | None:
    """Advantage and disadvantage together cancel out."""
    named = [
        edge
        for edge in _EDGES
        if any(not phrase.has_between(start - len(" a "), start, "negation") for start, _ in phrase.cues.get(edge, ()))
    ]
    return named[0] if len(named) == 1 else None


def with_worded_operators(phrase: Phrase, dice: Dice, taken: set[Token]) -> Dice:
    """Adds the numbers that it uses to `taken`."""
    operators = [DiceOperator("explode")] if phrase.has("explode") else []
    if reroll := _reroll(phrase, taken):
        operators.append(reroll)
    if selection := _selection(phrase, taken) or _selection_by_edge(phrase, dice):
        return replace(dice, count=max(dice.count, 2), operators=(*operators, selection))
    return replace(dice, operators=tuple(operators))


def _reroll(phrase: Phrase, taken: set[Token]) -> DiceOperator | None:
    """ "ritira gli 1", "reroll ones"."""
    for _, end in phrase.cues.get("reroll", ()):
        for face in phrase.of("NUMBER"):
            if 0 <= face.start - end <= len(" the "):
                taken.add(face)
                return DiceOperator("reroll", whole_number(phrase, face))
        if phrase.has("ones"):
            return DiceOperator("reroll", 1)
    return None


def _selection(phrase: Phrase, taken: set[Token]) -> DiceOperator | None:
    """ "scarta il più basso", "keep the best three", "4d6 tieni 3"."""
    dice = phrase.of("DICE")[0]
    for extreme in phrase.chunks:
        end = next((end for end in ("highest", "lowest") if phrase.marks(extreme, end)), None)
        if end is None or extreme.type == "SIGN":
            continue
        reach = phrase.span(extreme.at - _REACH)[0].start
        verbs = [
            (at, verb)
            for verb in ("keep", "drop")
            for at, _ in phrase.cues.get(verb, ())
            if reach <= at < extreme.start
        ]
        beside = (phrase.before(extreme, ("SIGN", "DIE")), phrase.after(extreme))
        if any(chunk.type == "DICE" and chunk is not dice for chunk in beside):
            raise Doubt(Unclear("dice_words", phrase.quote_around(extreme)))
        count = next((chunk for chunk in beside if chunk.type == "NUMBER"), None)
        if verbs or count or phrase.before(extreme, ("COMMA", "SIGN")) is dice:
            taken.update([count] if count else [])
            kind: Any = f"{max(verbs)[1] if verbs else 'keep'}_{end}"
            return DiceOperator(kind, whole_number(phrase, count) if count else 1)
    for count in phrase.of("NUMBER"):
        if count.at > dice.at and phrase.marks(phrase.before(count), "keep") and not counts_things(phrase, count):
            taken.add(count)
            return DiceOperator("keep_highest", whole_number(phrase, count))
    return None


def _selection_by_edge(phrase: Phrase, dice: Dice) -> DiceOperator | None:
    edge, chunk = edge_of(phrase), phrase.of("DICE")[0]
    if edge and dice.sides == 20 and dice.count <= 2:
        return DiceOperator("keep_highest" if edge == "advantage" else "keep_lowest", 1)
    if edge and phrase.has_in_clause(chunk, edge):
        raise Doubt(Unclear("dice_words", phrase.quote(*phrase.span(chunk.at))))
    return None
