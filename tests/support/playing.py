"""Short ways to build requests, play them with chosen dice and read the reply."""

from assistant import catalog
from assistant.model.requests import Check, Modifier
from assistant.model.result import HouseRules
from assistant.model.text import plain_text
from assistant.rules.dice_source import DiceSource
from assistant.rules.expression import Dice, DiceOperator, Factor, Number, Product, Sum, Term


def played(request, faces=None, **house):
    """When faces are given, the request must use exactly those."""
    dice = DiceSource(faces)
    result = catalog.GAME.play(request, dice, HouseRules(**house))
    if faces is not None and result.intent != "refused":
        assert [face for _, face in dice.rolled] == list(faces)
    return result


def said(result, lang="it", speaker="Ada"):
    return plain_text(catalog.writer(lang).explain(result, speaker).text).replace("\xa0", " ").replace("\u202f", " ")


def totals(*sums):
    """Faces of 3d6 that make these totals."""
    return [(total + extra) // 3 for total in sums for extra in range(3)]


def skill(level, *modifiers, name="Spada", **fields):
    return Check(name, fields.pop("key", name.lower()), level, tuple(map(Modifier, modifiers)), **fields)


def dice(count, sides, *operators, kind="plain"):
    return Dice(count, sides, tuple(DiceOperator(*operator) for operator in operators), kind)


def plus(*operands):
    return Sum(tuple(Term("-", Number(-x)) if isinstance(x, int) and x < 0 else Term("+", _node(x)) for x in operands))


def times(first, *factors):
    """As in times(dice(1, 6), "x", 2, "/", 3)."""
    pairs = zip(factors[::2], factors[1::2], strict=True)
    return Product(_node(first), tuple(Factor(operator, _node(operand)) for operator, operand in pairs))


def _node(operand):
    return Number(operand) if isinstance(operand, int) else operand


def success_rolls(result):
    """The effective skill, total and outcome of each 3d6 that was thrown against a skill."""
    return [(roll.effective, roll.total, roll.outcome) for roll in result.rolls() if roll.faces]
