"""Reads a plain roll of dice, with whatever the words around the notation add to it."""

from typing import Any

from msgspec.structs import replace

from assistant.language.game.doubt import Doubt
from assistant.language.game.levels import counts_things, refuse_leftovers, whole_number
from assistant.language.game.modifiers import modifier_chunks
from assistant.language.game.phrase import BREAKS, EDGE, LINKS, Phrase
from assistant.language.scanner import Token
from assistant.model.intent import Unclear
from assistant.model.requests import DiceRoll
from assistant.rules.expression import Brackets, Dice, DiceOperator, Expression, Factor, Number, Product, Sum, Term
from assistant.rules.terms import Edge, RollPurpose

_LABEL_WORDS = frozenset(
    {"WORD", "SKILL", "STAT", "UNIT", "OF", "PREP", "UNDER", "AT", "CHARACTER", "COUNTER", "LEVEL"}
)
_OPERATOR_CUES = ("keep", "drop", "highest", "lowest", "advantage", "disadvantage", "reroll", "explode")


def read_dice(phrase: Phrase) -> DiceRoll:
    dice = phrase.of("DICE")
    if len(phrase.chunks) == 1:
        return DiceRoll(dice[0].value)
    taken: set[int] = set()
    terms = summed_terms(phrase, dice)
    if phrase.has(*_OPERATOR_CUES):
        terms = _with_worded_operators(phrase, terms, taken)
    repeat = _repeat(phrase, dice[0], taken)
    expression = _with_arithmetic(phrase, terms, taken)
    goal = next((n for n in phrase.of("NUMBER") if n.at not in taken and is_goal(phrase, n)), None)
    refuse_leftovers(phrase, [n for n in phrase.of("NUMBER") if n.at not in taken and n is not goal], dice[0])
    roll = DiceRoll(expression, repeat, _label(phrase, dice[-1]), _purpose(phrase))
    if goal is not None and goal.label is not None and goal.label.type == "AGAINST" and not phrase.has("odds"):
        # Games differ on whether "d100 contro 45" rolls over or under, so the players judge it.
        return replace(roll, label=phrase.quote(goal.label, goal))
    return roll if goal is None else replace(roll, goal=whole_number(phrase, goal), comparison=comparison_of(goal))


def summed_terms(phrase: Phrase, dice: list[Token]) -> list[Term]:
    """ "un d8 e un d6", "2d6 fuoco - 1d4". Dice that are only mentioned again ("un d20... il d20") count once."""
    terms: list[Term] = []
    for chunk in dice:
        _refuse_unfinished(phrase, chunk)
        if chunk is not dice[0] and chunk.lead == "the":
            continue
        expression = chunk.value
        sign = phrase.before(chunk)
        if sign.type in ("SIGN", "BONUS") and sign.value < 0 and chunk is not dice[0]:
            first, *rest = expression.terms if isinstance(expression, Sum) else (Term("+", expression),)
            terms += [Term("-", first.operand), *rest]
        else:
            terms += expression.terms if isinstance(expression, Sum) else [Term("+", expression)]
    return terms


def _refuse_unfinished(phrase: Phrase, dice: Token) -> None:
    """ "1d8+FO" lacks a number. A dash set apart is only punctuation."""
    operator = phrase.after(dice)
    operand = phrase.after(operator) if operator is not EDGE else EDGE
    attached = operator.start == dice.end and operator.word in ("-", "/", "^")
    if (
        (operator.word == "+" or attached)
        and operator.type in ("SIGN", "SYMBOL")
        and operand.type not in ("DICE", "MODIFIER", "BONUS", "MEASURE")
    ):
        raise Doubt(Unclear("notation", phrase.quote(dice, operator if operand is EDGE else operand)))


def as_expression(terms: list[Term]) -> Expression:
    return terms[0].operand if len(terms) == 1 and terms[0].sign == "+" else Sum(tuple(terms))


def is_goal(phrase: Phrase, number: Token) -> bool:
    aimed = number.label is not None and number.label.type in ("TARGET", "AGAINST", "COMPARE", "UNDER")
    if aimed:
        return number.label is not None and (number.label.type == "TARGET" or not counts_things(phrase, number))
    return phrase.marks(phrase.before(number, LINKS), "needs") and not counts_things(phrase, number)


def comparison_of(goal: Token) -> Any:
    label = goal.label
    if label is not None and label.type == "COMPARE":
        return label.value
    return "<=" if label is not None and label.type == "UNDER" else ">="


def edge_of(phrase: Phrase) -> Edge | None:
    """Advantage and disadvantage together cancel out."""
    named = [
        edge
        for edge in ("advantage", "disadvantage")
        for start, _ in phrase.cues.get(edge, ())
        if not phrase.has_between(start - 3, start, "negation")
    ]
    if len(set(named)) != 1:
        return None
    return "advantage" if named[0] == "advantage" else "disadvantage"


def _with_worded_operators(phrase: Phrase, terms: list[Term], taken: set[int]) -> list[Term]:
    first = terms[0].operand
    if not isinstance(first, Dice) or first.operators:
        return terms
    operators = []
    if phrase.has("explode"):
        operators.append(DiceOperator("explode"))
    for _, end in phrase.cues.get("reroll", ()):
        face = next((n for n in phrase.of("NUMBER") if 0 <= n.start - end <= 5), None)
        if face is not None or phrase.has("ones"):
            taken.add((face or EDGE).at if face else -1)
            operators.append(DiceOperator("reroll", whole_number(phrase, face) if face else 1))
    selection = _selection(phrase, taken)
    edge = edge_of(phrase)
    if selection is None and edge and first.sides == 20 and first.count <= 2:
        selection = DiceOperator("keep_highest" if edge == "advantage" else "keep_lowest", 1)
    elif selection is None and edge and phrase.has_in_clause(phrase.of("DICE")[0], edge):
        raise Doubt(Unclear("dice_words", phrase.quote(phrase.of("DICE")[0], phrase.chunks[-1])))
    if selection is not None:
        operators.append(selection)
        first = replace(first, count=max(first.count, 2))
    return [Term(terms[0].sign, replace(first, operators=tuple(operators))), *terms[1:]]


def _selection(phrase: Phrase, taken: set[int]) -> DiceOperator | None:
    """ "scarta il più basso", "keep the best three"."""
    dice = phrase.of("DICE")[0]
    for extreme in phrase.chunks:
        end = "highest" if phrase.marks(extreme, "highest") else "lowest" if phrase.marks(extreme, "lowest") else ""
        if not end or extreme.type == "SIGN":
            continue
        reach = phrase.span(extreme.at - 5, extreme.at + 1)[0].start
        verbs = [(s, v) for v in ("keep", "drop") for s, _ in phrase.cues.get(v, ()) if reach <= s < extreme.start]
        beside = (phrase.before(extreme, ("SIGN", "DIE")), phrase.after(extreme))
        count = next((n for n in beside if n.type == "NUMBER" or (n.type == "DICE" and n.word[-1] == "d")), None)
        if not verbs and not (count or phrase.before(extreme, ("COMMA", "SIGN")) is dice):
            continue
        if count is not None and count.type == "DICE":
            raise Doubt(Unclear("dice_words", phrase.quote_around(extreme)))
        taken.update(chunk.at for chunk in (extreme, count) if chunk)
        kind: Any = f"{max(verbs)[1] if verbs else 'keep'}_{end}"
        return DiceOperator(kind, whole_number(phrase, count) if count else 1)
    for number in phrase.of("NUMBER"):
        if phrase.marks(phrase.before(number), "keep") and number.at > dice.at and not counts_things(phrase, number):
            taken.add(number.at)
            return DiceOperator("keep_highest", whole_number(phrase, number))
    return None


def _repeat(phrase: Phrase, dice: Token, taken: set[int]) -> int:
    """ "6#3d6", "3d6 sei volte"."""
    mark = phrase.before(dice)
    if mark.word == "#" and (count := phrase.before(mark)).type == "NUMBER":
        taken.add(count.at)
        return whole_number(phrase, count)
    for measure in phrase.of("MEASURE"):
        if measure.value[0] == "times" and not phrase.has_in_clause(measure, "past"):
            return int(measure.value[1])
    if phrase.marks(phrase.chunks[-1], "twice"):
        return 2
    return 1


def _with_arithmetic(phrase: Phrase, terms: list[Term], taken: set[int]) -> Expression:
    """Modifiers and factors in words apply in the order said: "2d6 più 1, raddoppiato" doubles it all."""
    modifier_chunks(phrase)
    dice = phrase.of("DICE")[0]
    scaled: Product | None = None
    for chunk in sorted(phrase.chunks, key=lambda c: c.type != "MODIFIER" and c.at < dice.at):
        if chunk.type == "MODIFIER":
            value = whole_number(phrase, chunk)
            terms, scaled = [*terms, Term("-" if value < 0 else "+", Number(abs(value)))], None
        elif factor := _factor(phrase, chunk, dice, taken):
            whole = as_expression(terms)
            base = scaled or Product(Brackets(whole) if isinstance(whole, Sum | Product) else whole, ())
            scaled = replace(base, factors=(*base.factors, factor))
            terms = [Term("+", scaled)]
    return as_expression(terms)


def _factor(phrase: Phrase, chunk: Token, dice: Token, taken: set[int]) -> Factor | None:
    if chunk.type == "DIVISOR":
        return Factor("/", Number(whole_number(phrase, chunk)))
    if chunk.type == "FACTOR":
        in_words = phrase.text[chunk.end - 1].isalpha() and phrase.after(chunk).type == "WORD"
        if (chunk.at < dice.at and chunk.clause != dice.clause) or (in_words and not phrase.has("damage", "crushing")):
            return None
        return Factor("/", Number(2)) if chunk.value == 0.5 else Factor("x", Number(whole_number(phrase, chunk)))
    previous = phrase.before(chunk)
    if chunk.type == "NUMBER" and phrase.marks(previous, "by") and phrase.before(previous).type in ("DICE", "MODIFIER"):
        # "3d6 per 10" multiplies, "2d6 per 3 goblin" does not; only round numbers before a noun do.
        if not counts_things(phrase, chunk) or chunk.value in (10, 100, 1000):
            taken.add(chunk.at)
            return Factor("x", Number(whole_number(phrase, chunk)))
    return None


def _purpose(phrase: Phrase) -> RollPurpose | None:
    if phrase.has("crushing"):
        return "crushing_damage"
    if phrase.has("damage"):
        return "damage"
    named = any(unit.value[0] in ("hp", "fp") for unit in phrase.of("UNIT"))
    return "hit_points" if named or phrase.has("hit_points") else None


def _label(phrase: Phrase, dice: Token) -> str:
    """The words after the notation, or else those just before it."""
    first = phrase.after(dice, ("MODIFIER", "SYMBOL", "COLON", "OPEN"))
    words = _label_run(phrase, first, forward=True) or _label_run(phrase, phrase.before(dice, BREAKS - {"STOP"}), False)
    if not words or phrase.has_between(
        words[0].start, words[-1].end, *_OPERATOR_CUES, "courtesy", "secret", "secretly"
    ):
        return ""
    return phrase.quote(words[0], words[-1])


def _label_run(phrase: Phrase, chunk: Token, forward: bool) -> list[Token]:
    words = []
    while chunk.type in _LABEL_WORDS:
        words.append(chunk)
        chunk = phrase.after(chunk) if forward else phrase.before(chunk)
    if not forward:
        words = words[::-1] if chunk.type == "ROLL" or len(words) <= 3 else []
    while words and words[-1].type in ("OF", "PREP", "UNDER", "AT"):
        words.pop()
    return words[1:] if words and words[0].type == "OF" else words
