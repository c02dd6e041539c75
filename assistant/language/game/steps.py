"""Cuts a message into its rolls, in order."""

from itertools import pairwise
from typing import Any

from assistant.language.game.doubt import Doubt
from assistant.language.game.levels import Evidence, evidence
from assistant.language.game.phrase import BREAKS, LINKS, Phrase
from assistant.language.scanner import Token
from assistant.model.intent import OverLimit
from assistant.rules import limits

_CUTS = ("THEN", "ROLL", "STOP", "COMMA", "AND", "BUT")
_IN_A_NAME = frozenset({"WORD", "SKILL", "OF", "UNDER", "ROLL", "CHARACTER"}) | LINKS


def split_steps(phrase: Phrase) -> list[tuple[Phrase, Any]]:
    """Each roll's stretch, with "success" or "failure" when it depends on the one before."""
    anchors: list[Token] = []
    for chunk in _rollables(phrase):
        if not anchors or _is_another_roll(phrase, anchors[-1], chunk):
            anchors.append(chunk)
    if len(anchors) < 2:
        return [(phrase, None)]
    if len(anchors) > limits.ROLLS_PER_MESSAGE:
        raise Doubt(OverLimit("rolls"))
    cuts = [phrase.chunks[0].at, *(_cut(phrase, *pair) for pair in pairwise(anchors)), phrase.chunks[-1].at + 1]
    parts = [phrase.part(phrase.span(first, last)) for first, last in pairwise(cuts)]
    return [(part, None if part is parts[0] else _condition(part)) for part in parts]


def _rollables(phrase: Phrase) -> list[Token]:
    """Dice, levels, and a skill or damage named straight after a verb or a "then"."""
    found = []
    for chunk in phrase.chunks:
        if chunk.type == "DICE":
            found.append(chunk)
        elif chunk.type == "NUMBER":
            plain = chunk.label is None or chunk.label.type == "SKILL"
            if plain and evidence(phrase, chunk) >= Evidence.NAMED and not phrase.marks(phrase.before(chunk), "needs"):
                found.append(chunk)
        elif chunk.type == "SKILL" or (chunk.type == "WORD" and phrase.marks(chunk, "damage_word")):
            if _stands_alone(phrase, chunk, found):
                found.append(chunk)
    return found


def _stands_alone(phrase: Phrase, name: Token, earlier: list[Token]) -> bool:
    opener = phrase.before(name, ("UNDER", "OF", "COMMA", "COLON"))
    listed = opener.type == "AND" and bool(earlier) and earlier[-1].type == "SKILL" and not name.lead
    if opener.type not in ("ROLL", "THEN") and not listed:
        return False
    rest = phrase.span(name.at, phrase.chunks[-1].at + 1)
    stretch = next((rest[:at] for at, chunk in enumerate(rest) if chunk.type in ("THEN", "AND")), rest)
    return not any(chunk.type in ("NUMBER", "DICE") for chunk in stretch) and (
        bool(earlier) or "THEN" in phrase.types or "AND" in phrase.types
    )


def _is_another_roll(phrase: Phrase, first: Token, second: Token) -> bool:
    between = phrase.span(first.at + 1, second.at)
    kinds = {chunk.type for chunk in between}
    if not kinds & {*_CUTS}:
        return False
    thens = [chunk.value for chunk in between if chunk.type == "THEN"]
    if "success" in thens or "failure" in thens:
        return True
    if first.type == second.type == "DICE":
        if second.lead == "the" or phrase.before(second).type in ("SIGN", "BONUS") or phrase.has("summed"):
            return False
        return (
            bool(thens)
            or "d20" in first.word
            or "AND" not in kinds
            or "ROLL" in kinds
            or _are_for_two_things(phrase, first, second)
        )
    if "DICE" in (first.type, second.type):
        dice, other = (first, second) if first.type == "DICE" else (second, first)
        if dice.word in ("3d", "3d6") and not phrase.has_in_clause(dice, "damage", "crushing") and not thens:
            return False
        return (
            dice is second
            and ("d20" not in dice.word or bool(thens))
            or (other.type == "NUMBER" and other.label is not None and "d20" not in dice.word)
        )
    if second.type != "NUMBER":
        return (
            first.type != "NUMBER"
            or bool(thens)
            or (second.value != (first.label.value if first.label else None) and _was_ordered(phrase, first))
        )
    if first.type != "NUMBER":
        return second.label is not None and second.label.value != first.value
    if "ROLL" in kinds:
        return _was_ordered(phrase, first) and (first.value != second.value or second.label is not None)
    # Without a verb of its own, only a bare name and level is a roll: "la guardia ha Percezione 11" is not.
    name = [chunk for chunk in phrase.clause_of(second) if chunk.at < second.at]
    bare = bool(name) and all(chunk.type in _IN_A_NAME - {"LINK"} and not chunk.lead for chunk in name)
    return bare and len(name) <= 3 and (second.label is not None or bool(thens) or first.label is None)


def _was_ordered(phrase: Phrase, anchor: Token) -> bool:
    return any(verb.at < anchor.at for verb in phrase.of("ROLL"))


def _are_for_two_things(phrase: Phrase, first: Token, second: Token) -> bool:
    """ "un d8 e un d6" add up; "1d8 per me e 1d6 per lui" do not."""
    return all(phrase.after(dice).type == "PREP" and phrase.after(dice).value != "place" for dice in (first, second))


def _cut(phrase: Phrase, first: Token, second: Token) -> int:
    between = phrase.span(first.at + 1, second.at)
    for kind in _CUTS[:2]:
        if found := [chunk for chunk in between if chunk.type == kind]:
            return (
                found[0].at
                if kind == "THEN"
                else phrase.clause_of(found[-1])[0].at
                if found[-1].clause != first.clause
                else found[-1].at
            )
    return [chunk for chunk in between if chunk.type in BREAKS and chunk.type in _CUTS][-1].at


def _condition(part: Phrase) -> Any:
    """Damage after an attack is only worth rolling on a hit."""
    stated = next((then.value for then in part.of("THEN") if then.value != "always"), None)
    return stated or ("success" if part.has("damage", "crushing") else None)
