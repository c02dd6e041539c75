"""Reads d20 + modifiers, against a target or not."""

from assistant.language.game.checks import best_level
from assistant.language.game.dice import as_expression, comparison_of, edge_of, is_goal, summed_terms
from assistant.language.game.levels import Evidence, counts_things, refuse_leftovers, whole_number
from assistant.language.game.modifiers import read_modifiers
from assistant.language.game.naming import character_in, key_of, name_after_verb, name_anywhere
from assistant.language.game.phrase import Phrase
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
    dice = phrase.of("DICE")
    target = _target(phrase, rolls_d20=bool(dice))
    terms = summed_terms(phrase, dice)
    edge = edge_of(phrase)
    if dice:
        die = next((term for term in terms if _is_d20(term)), None)
        if die is None or target is None or comparison_of(target) in ("<", "<=", "="):
            return None
        terms.remove(die)
        assert isinstance(die.operand, Dice)
        if die.operand.count == 2:
            edge = _written_edge(phrase, die.operand) or edge
            if edge is None:
                return None
    elif not _is_implied(phrase, target, edge):
        return None
    verbs = phrase.of("ROLL")
    name = name_anywhere(phrase) or (name_after_verb(phrase, verbs[-1]) if verbs and not dice else [])
    character = character_in(phrase)
    # With a target, an unsigned number on a name can only be its bonus: "Atletica 5, CD 15".
    bonus = [n for n in (*phrase.of("UNSIGNED"), *phrase.of("NUMBER")) if n is not target and _is_bonus(n)][:1]
    for chunk in bonus:
        chunk.type = "MODIFIER"
    phrase.types = {chunk.type for chunk in phrase.chunks}
    taken = {chunk.at for chunk in (*name, *dice, target, target and target.label, character) if chunk}
    modifiers, notes = read_modifiers(phrase, taken)
    refuse_leftovers(phrase, [n for n in phrase.of("NUMBER") if n is not target], (dice or verbs or phrase.chunks)[0])
    written = [
        Modifier(term.operand.value * (-1 if term.sign == "-" else 1), term.operand.label)
        for term in terms
        if isinstance(term.operand, Number)
    ]
    other_dice = [term for term in terms if not isinstance(term.operand, Number)]
    return D20Check(
        modifiers=(*written, *modifiers),
        target=None if target is None else whole_number(phrase, target) + _must_exceed(phrase, target),
        edge=edge,
        name=phrase.quote(name[0], name[-1]) if name else "",
        key="" if dice else key_of(phrase, name),
        who=character.value if character else "",
        bonus_dice=as_expression(other_dice) if other_dice else None,
        notes=notes if name else (),
    )


def _target(phrase: Phrase, *, rolls_d20: bool) -> Token | None:
    numbers = phrase.of("NUMBER")
    named = [n for n in numbers if n.label and n.label.type == "TARGET"]
    if named or not numbers:
        return named[-1] if named else None
    if "TARGET" in phrase.types:
        # "la CD per aprirla è 15"
        word = phrase.of("TARGET")[-1]
        later = [n for n in numbers if n.at > word.at and not n.label and not counts_things(phrase, n)]
        if later:
            return later[0]
    if rolls_d20 or phrase.has("d20") or _names_a_d20_term(phrase) and "MODIFIER" in phrase.types:
        return next((n for n in numbers if is_goal(phrase, n) or (rolls_d20 and _names_a_level(n))), None)
    return None


def _names_a_level(number: Token) -> bool:
    return number.label is not None and number.label.type == "LEVEL" and number.label.word != "base"


def _is_implied(phrase: Phrase, target: Token | None, edge: Edge | None) -> bool:
    """With no die named, a target class or d20 terms decide; a level to roll under means 3d6."""
    if target is not None and target.label is not None and phrase.marks(target.label, "d20"):
        return True
    if any(
        n is not target and best_level(phrase.part(phrase.clause_of(n)))[1] > Evidence.LOOSE
        for n in phrase.of("NUMBER")
    ):
        return False
    if target is not None:
        return phrase.has("d20") or any(m.value > 0 for m in phrase.of("MODIFIER")) or "UNSIGNED" in phrase.types
    if best_level(phrase)[0] is not None:
        return False
    return phrase.has("d20") or _names_a_d20_term(phrase) or (edge is not None and "ROLL" in phrase.types)


def _names_a_d20_term(phrase: Phrase) -> bool:
    return any(skill.value in keys_of("d20") for skill in phrase.of("SKILL"))


def _is_d20(term: Term) -> bool:
    die = term.operand
    plain = isinstance(die, Dice) and die.sides == 20 and (die.count == 2 or (die.count == 1 and not die.operators))
    return plain and term.sign == "+"


def _written_edge(phrase: Phrase, die: Dice) -> Edge | None:
    if len(die.operators) == 1:
        return _EDGES.get((die.operators[0].kind, die.operators[0].value))
    if die.operators or not phrase.has("highest", "lowest"):
        return None
    return "advantage" if phrase.has("highest") != phrase.has("drop") else "disadvantage"


def _is_bonus(number: Token) -> bool:
    return number.type == "UNSIGNED" or (number.label is not None and number.label.type == "SKILL")


def _must_exceed(phrase: Phrase, target: Token) -> bool:
    """People who say "superare 15" mean the usual rule; only the sign asks for more than the target."""
    return target.label is not None and phrase.text[target.label.start : target.label.end] == ">"
