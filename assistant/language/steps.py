"""Cuts a message into its rolls, in order."""

from itertools import pairwise, takewhile
from typing import Any

from assistant.language.doubt import Doubt
from assistant.language.phrase import LINKS, Phrase, is_firm, label_of
from assistant.language.scanner import Token
from assistant.language.slots.levels import Evidence, evidence
from assistant.limits import ROLLS_PER_MESSAGE
from assistant.model.intent import OverLimit

_CUTS = frozenset({"THEN", "ROLL", "STOP", "COMMA", "AND", "BUT"})
_IN_A_BARE_NAME = frozenset({"WORD", "SKILL", "UNDER", "ROLL", "CHARACTER"}) | LINKS - {"LINK"}
_LONGEST_BARE_NAME = 3


def split_steps(phrase: Phrase) -> list[tuple[Phrase, Any]]:
    """Each roll's stretch, with "success" or "failure" when it depends on the one before."""
    anchors: list[Token] = []
    for chunk in _rollables(phrase) if phrase.holds(*_CUTS - {"ROLL"}) or len(phrase.of("ROLL")) > 1 else ():
        if not anchors or _is_another_roll(phrase, anchors[-1], chunk):
            anchors.append(chunk)
        if len(anchors) > ROLLS_PER_MESSAGE:
            raise Doubt(OverLimit("rolls"))
    if len(anchors) < 2:
        return [(phrase, None)]
    cuts = [0, *(_cut(phrase, *pair) for pair in pairwise(anchors)), None]
    first, *rest = (phrase.part(phrase.span(start or 0, end)) for start, end in pairwise(cuts))
    return [(first, None), *((part, _condition(part)) for part in rest)]


def _rollables(phrase: Phrase) -> list[Token]:
    """Dice, levels, and the skills or damage that are named for a sheet to fill in."""
    found: list[Token] = []
    for chunk in phrase.chunks:
        if chunk.type == "NUMBER":
            is_goal = label_of(chunk) not in ("", "SKILL") or phrase.marks(phrase.before(chunk), "needs")
            rollable = not is_goal and evidence(phrase, chunk) >= Evidence.NAMED
        elif chunk.type == "SKILL" or (chunk.type == "WORD" and _may_be_on_a_sheet(phrase, chunk)):
            rollable = _stands_alone(phrase, chunk, found)
        else:
            rollable = chunk.type == "DICE"
        if rollable:
            found.append(chunk)
    return _without_narration(phrase, found)


def _may_be_on_a_sheet(phrase: Phrase, word: Token) -> bool:
    """Damage, or the name that a later roll depends on: "tiro Randello, se colpisco 2d"."""
    depended_on = any(then.at > word.at and then.value != "always" for then in phrase.of("THEN"))
    return depended_on or phrase.marks(word, "damage_word")


def _without_narration(phrase: Phrase, found: list[Token]) -> list[Token]:
    """A number told before the roll verb is no roll of its own: "torno tra 5, intanto tiro 2d4"."""
    verb = next((verb for verb in phrase.of("ROLL") if is_firm(verb) or phrase.after(verb).type == "DICE"), None)
    if verb is None or not found or found[-1].at < verb.at or any(then.at < verb.at for then in phrase.of("THEN")):
        return found
    return [chunk for chunk in found if chunk.type != "NUMBER" or chunk.at > verb.at]


def _stands_alone(phrase: Phrase, name: Token, earlier: list[Token]) -> bool:
    """Straight after a verb, a "then" or another such name, and with no number of its own."""
    opener = phrase.before(name, ("UNDER", "OF", "COMMA", "COLON"))
    listed = opener.type == "AND" and bool(earlier) and earlier[-1].type == "SKILL" and not name.lead
    opens = name is phrase.chunks[0] and name.type == "SKILL" and phrase.holds("THEN")
    if not (listed or opens or opener.type in ("ROLL", "THEN")) or not (earlier or phrase.holds("THEN", "AND")):
        return False
    stretch = takewhile(lambda chunk: chunk.type not in ("THEN", "AND"), phrase.span(name.at))
    return not any(chunk.type in ("NUMBER", "DICE") for chunk in stretch)


def _is_another_roll(phrase: Phrase, first: Token, second: Token) -> bool:
    between = phrase.between(first, second)
    kinds = {chunk.type for chunk in between}
    if not kinds & _CUTS:
        return False
    if any(chunk.type == "THEN" and chunk.value != "always" for chunk in between):
        return True
    if first.type == second.type == "DICE":
        return _are_two_rolls_of_dice(phrase, first, second, kinds)
    if "DICE" in (first.type, second.type):
        return _are_dice_and_a_check(phrase, first, second, "THEN" in kinds)
    if first.type == second.type == "NUMBER":
        return _are_two_levels(phrase, first, second, kinds)
    if _key(first) == _key(second) and "THEN" not in kinds:
        return False
    if second.type == "NUMBER":
        return second.label is not None
    return first.type != "NUMBER" or "THEN" in kinds or _was_ordered(phrase, first)


def _are_two_rolls_of_dice(phrase: Phrase, first: Token, second: Token, kinds: set[str]) -> bool:
    """ "un d8 e un d6" add up; "d20+5 e 1d8", and "1d8 per me e 1d6 per lui", do not."""
    if second.lead == "the" or phrase.before(second).type in ("SIGN", "BONUS") or phrase.has("summed"):
        return False
    purposes = [phrase.after(dice) for dice in (first, second)]
    each_has_a_purpose = all(word.type == "PREP" and word.value != "place" for word in purposes)
    return bool(kinds & {"THEN", "ROLL"}) or "AND" not in kinds or "d20" in first.word or each_has_a_purpose


def _are_dice_and_a_check(phrase: Phrase, first: Token, second: Token, in_sequence: bool) -> bool:
    """ "Spada 14, danni 2d+1" is two rolls; "Furtività 12, tira 3d6" and "Atletica, d20+3" are one each."""
    dice, check = (first, second) if first.type == "DICE" else (second, first)
    the_checks_own = dice.word in ("3d", "3d6") and not phrase.has_in_clause(dice, "damage", "crushing")
    if the_checks_own or "d20" in dice.word:
        return in_sequence and (the_checks_own or dice is second)
    return dice is second or check.label is not None


def _are_two_levels(phrase: Phrase, first: Token, second: Token, kinds: set[str]) -> bool:
    if "ROLL" in kinds:
        return _was_ordered(phrase, first) and (first.value != second.value or second.label is not None)
    # Without a verb of its own, only a bare name and level is a roll: "la guardia ha Percezione 11" is not.
    name = [chunk for chunk in phrase.clause_of(second) if chunk.at < second.at]
    bare = 0 < len(name) <= _LONGEST_BARE_NAME and all(c.type in _IN_A_BARE_NAME and not c.lead for c in name)
    return bare and (second.label is not None or first.label is None or "THEN" in kinds)


def _key(anchor: Token) -> object:
    return (anchor.label or anchor).value


def _was_ordered(phrase: Phrase, anchor: Token) -> bool:
    return any(verb.at < anchor.at for verb in phrase.of("ROLL"))


def _cut(phrase: Phrase, first: Token, second: Token) -> int:
    """At a "then"; else where the second verb's clause begins; else at the last pause."""
    cuts = [chunk for chunk in phrase.between(first, second) if chunk.type in _CUTS]
    if thens := [chunk for chunk in cuts if chunk.type == "THEN"]:
        return thens[0].at
    if verbs := [chunk for chunk in cuts if chunk.type == "ROLL"]:
        return verbs[-1].at if verbs[-1].clause == first.clause else phrase.clause_of(verbs[-1])[0].at
    return cuts[-1].at


def _condition(part: Phrase) -> Any:
    """Damage after an attack is only worth rolling on a hit."""
    stated = next((then.value for then in part.of("THEN") if then.value != "always"), None)
    return stated or ("success" if part.has("damage", "crushing") else None)
