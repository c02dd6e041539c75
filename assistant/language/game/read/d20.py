"""Reads d20 + modifiers, against a target or not."""

from assistant.language.game.phrase import Phrase, label_of
from assistant.language.game.read.checks import LOWEST_HYPHENATED_LEVEL
from assistant.language.game.read.dice import as_expression, comparison_of, is_goal, summed_terms
from assistant.language.game.read.dice_words import edge_of
from assistant.language.game.read.levels import Evidence, counts_things, evidence, refuse_leftovers, whole_number
from assistant.language.game.read.modifiers import read_modifiers
from assistant.language.game.read.naming import character_in, key_of, name_after_verb, name_anywhere
from assistant.language.scanner import Token
from assistant.language.skills import keys_of
from assistant.model.requests import D20Check, Modifier
from assistant.rules.expression import Dice, Number, Term
from assistant.rules.terms import Edge

_EDGES: dict[tuple[str, int | None], Edge] = {
    ("keep_highest", 1): "advantage",
    ("drop_lowest", 1): "advantage",
    ("keep_lowest", 1): "disadvantage",
    ("drop_highest", 1): "disadvantage",
}


def read_d20(phrase: Phrase) -> D20Check | None:
    """None if the phrase is about other dice, or names a d20 but no target."""
    if not (phrase.holds("DICE", "TARGET") or phrase.has("d20", "advantage", "disadvantage") or _names_a_term(phrase)):
        return None
    target, edge = _target(phrase), edge_of(phrase)
    if not phrase.holds("DICE"):
        return _check(phrase, target, edge, []) if _is_implied(phrase, target, edge) else None
    terms = summed_terms(phrase)
    die = next((term.operand for term in terms if term.sign == "+" and _is_d20(term)), None)
    if not isinstance(die, Dice) or target is None or comparison_of(target) not in (">", ">="):
        return None
    if die.count == 2 and not (edge := _written_edge(phrase, die) or edge):
        return None
    return _check(phrase, target, edge, [term for term in terms if term.operand is not die])


def _check(phrase: Phrase, target: Token | None, edge: Edge | None, terms: list[Term]) -> D20Check:
    dice, verbs = phrase.of("DICE"), phrase.of("ROLL")
    name = name_anywhere(phrase) or (name_after_verb(phrase, verbs[-1]) if verbs and not dice else [])
    # Here an unsigned number on a name can only be its bonus: "Atletica 5, CD 15".
    unsigned = [*phrase.of("UNSIGNED"), *(n for n in phrase.of("NUMBER") if label_of(n) == "SKILL" and n is not target)]
    if unsigned:
        phrase = phrase.retyped(unsigned[0], "MODIFIER")
    character = character_in(phrase)
    taken = {chunk for chunk in (*name, *dice, target, target and target.label, character) if chunk}
    modifiers, notes = read_modifiers(phrase, taken)
    refuse_leftovers(phrase, [n for n in phrase.of("NUMBER") if n is not target], (dice or verbs or phrase.chunks)[0])
    written = [
        Modifier(-term.operand.value if term.sign == "-" else term.operand.value, term.operand.label)
        for term in terms
        if isinstance(term.operand, Number)
    ]
    other_dice = [term for term in terms if not isinstance(term.operand, Number)]
    return D20Check(
        modifiers=(*written, *modifiers),
        target=_least_total(phrase, target) if target else None,
        edge=edge,
        name=phrase.quote(*name),
        key="" if dice else key_of(phrase, name),
        who=character.value if character else "",
        bonus_dice=as_expression(other_dice) if other_dice else None,
        notes=notes if name else (),
    )


def _target(phrase: Phrase) -> Token | None:
    numbers = phrase.of("NUMBER")
    if named := [number for number in numbers if label_of(number) == "TARGET"]:
        return named[-1]
    for word in phrase.of("TARGET")[-1:]:
        # "la CD per aprirla è 15"
        for number in numbers:
            if number.at > word.at and not number.label and not counts_things(phrase, number):
                return number
    if phrase.holds("DICE"):
        return next((n for n in numbers if is_goal(phrase, n) or label_of(n) == "LEVEL"), None)
    in_d20_terms = phrase.has("d20") or (_names_a_term(phrase) and phrase.holds("MODIFIER"))
    return next((number for number in numbers if in_d20_terms and is_goal(phrase, number)), None)


def _is_implied(phrase: Phrase, target: Token | None, edge: Edge | None) -> bool:
    """With no die named, a target class or d20 terms decide; a level to roll under means 3d6."""
    if target and target.label and phrase.marks(target.label, "d20"):
        return True
    level = max((evidence(phrase, n) for n in phrase.of("NUMBER") if n is not target), default=Evidence.STORY)
    if target:
        has_a_bonus = phrase.holds("UNSIGNED") or any(modifier.value > 0 for modifier in phrase.of("MODIFIER"))
        return level <= Evidence.LOOSE and (has_a_bonus or phrase.has("d20"))
    hyphenated = any(modifier.value <= -LOWEST_HYPHENATED_LEVEL for modifier in phrase.of("MODIFIER"))
    return (
        level == Evidence.STORY
        and not hyphenated
        and (phrase.has("d20") or _names_a_term(phrase) or bool(edge and phrase.of("ROLL")))
    )


def _names_a_term(phrase: Phrase) -> bool:
    return not keys_of("d20").isdisjoint([skill.value for skill in phrase.of("SKILL")])


def _is_d20(term: Term) -> bool:
    die = term.operand
    return isinstance(die, Dice) and die.sides == 20 and (die.count == 2 or (die.count == 1 and not die.operators))


def _written_edge(phrase: Phrase, die: Dice) -> Edge | None:
    if len(die.operators) == 1:
        return _EDGES.get((die.operators[0].kind, die.operators[0].value))
    if die.operators or not phrase.has("highest", "lowest"):
        return None
    return "advantage" if phrase.has("highest") != phrase.has("drop") else "disadvantage"


def _least_total(phrase: Phrase, target: Token) -> int:
    """People who say "superare 15" mean the usual rule; only the sign ">" asks for more than the target."""
    return whole_number(phrase, target) + (target.label is not None and phrase.quote(target.label) == ">")
