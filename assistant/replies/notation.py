"""Writes an expression as it was understood, and as it was rolled."""

from assistant.model.text import Span, Text
from assistant.replies.fitting import clipped_name, shortened, width
from assistant.replies.writer import Writer
from assistant.rules.expression import Brackets, Dice, DiceOperator, Expression, Number, Product, Sum
from assistant.rules.rolling import Die, Rolled

_EXPRESSION_ROOM = 300
_SIGNS = {"+": "+", "-": "−", "*": "*", "x": "×", "/": "/"}
_OPERATORS = {
    "keep_highest": "kh",
    "keep_lowest": "kl",
    "drop_highest": "dh",
    "drop_lowest": "dl",
    "reroll": "r",
    "reroll_once": "ro",
    "explode": "e",
    "minimum": "mi",
}
_FUDGE = {-1: "−", 0: "0", 1: "+"}
COMPARISONS = {"=": "=", "<": "<", "<=": "≤", ">": ">", ">=": "≥"}


def written(expression: Expression) -> str:
    return shortened(_written(expression), _EXPRESSION_ROOM)


def working(rolled: Rolled, total: int, writer: Writer, room: int = 1500) -> Text:
    """As in "[4, 2] + 3 = 9". Dice that do not fit are shown by group, and failing that not at all."""
    shown = _shown(rolled, True)
    if width(shown) > room:
        shown = _shown(rolled, False)
    result = Span(writer.number(total), "bold")
    if total != rolled.total:
        raw = writer.number(rolled.total)
        return [Span(f"{shown} = {raw} → " if width(shown) <= room else f"{raw} → "), result]
    return [result] if width(shown) > room or shown == f"[{total}]" else [Span(f"{shown} = "), result]


def _written(node: Expression) -> str:
    match node:
        case Dice():
            size = "%" if node.kind == "percentile" else "F" if node.kind == "fudge" else node.sides
            operators = "".join(map(_operator, node.operators))
            return _labelled(f"{node.count}d{size}{operators}", node.label)
        case Number():
            return _labelled(str(node.value), node.label)
        case Sum():
            return "".join([_SIGNS[term.sign] + _written(term.operand) for term in node.terms]).removeprefix("+")
        case Brackets():
            return f"({_written(node.inner)})"
        case Product():
            return _written(node.first) + "".join(_SIGNS[f.operator] + _written(f.operand) for f in node.factors)


def _labelled(text: str, label: str) -> str:
    return f"{text} [{clipped_name(label)}]" if label else text


def _operator(operator: DiceOperator) -> str:
    if operator.value is None:
        return "!" if operator.kind == "explode" else _OPERATORS[operator.kind]
    return f"{_OPERATORS[operator.kind]}{operator.comparison.removeprefix('=')}{operator.value}"


def _shown(rolled: Rolled, each_die: bool) -> str:
    node = rolled.node
    if isinstance(node, Dice):
        return f"[{', '.join([_die(die, node) for die in rolled.dice]) if each_die else f'…{rolled.total}'}]"
    parts = [_shown(part, each_die) for part in rolled.parts]
    match node:
        case Number():
            return str(node.value)
        case Sum():
            terms = "".join([f" {_SIGNS[term.sign]} {part}" for term, part in zip(node.terms, parts, strict=True)])
            return terms[3:] if node.terms[0].sign == "+" else "−" + terms[3:]
        case Brackets():
            return f"({parts[0]})"
        case Product():
            factors = zip(node.factors, parts[1:], strict=True)
            return parts[0] + "".join(f" {_SIGNS[factor.operator]} {part}" for factor, part in factors)


def _die(die: Die, node: Dice) -> str:
    if not node.operators:
        return _face(die.face, node)
    text = "→".join(_face(face, node) for face in (*die.rerolled, die.face))
    if die.exploded:
        text += "!"
    if die.value != die.face:
        text += f"↑{die.value}"
    return text if die.kept else f"({text})"


def _face(face: int, node: Dice) -> str:
    if node.kind == "plain":
        return str(face)
    return _FUDGE[face] if node.kind == "fudge" else f"{face // 10 % 10}0+{face % 10}"
