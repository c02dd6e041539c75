"""Rolls an expression into a tree of results, which mirrors its syntax tree."""

from math import isinf

from msgspec import Struct

from assistant.rules import limits
from assistant.rules.arithmetic import LEAST, OPERATIONS, at_least, chains, stacked
from assistant.rules.bounds import bounds
from assistant.rules.dice_source import DiceSource
from assistant.rules.expression import Brackets, Dice, Expression, Number, Product, Sum
from assistant.rules.pool import FUDGE_SHIFT, DicePool
from assistant.rules.refusal import at_most
from assistant.rules.terms import RollPurpose


class Die(Struct, gc=False):
    """`face` is what came up and `value` what it counts for. `rerolled` are the faces that it showed before."""

    face: int
    value: int
    rerolled: tuple[int, ...] = ()
    exploded: bool = False
    kept: bool = True


class Rolled(Struct, frozen=True):
    """`parts` follow the operands of `node`; only a Dice node has `dice`."""

    node: Expression
    total: int
    parts: tuple["Rolled", ...] = ()
    dice: tuple[Die, ...] = ()

    def walk(self) -> list["Rolled"]:
        found = [self]
        for part in self.parts:
            found += part.walk() if part.parts else (part,)
        return found


class Throws(Struct, frozen=True):
    """An expression rolled one or more times. `totals` are never under the least that their purpose allows."""

    rolls: tuple[Rolled, ...]
    totals: tuple[int, ...]
    lowest: int | None
    highest: int | None


def extremes(expression: Expression, purpose: RollPurpose | None) -> tuple[int | None, int | None]:
    """The lowest and highest totals, None where there is no end. Refuses what cannot be rolled."""
    low, high = bounds(expression)
    if purpose:
        low, high = max(low, LEAST[purpose]), max(high, LEAST[purpose])
    return None if isinf(low) else int(low), None if isinf(high) else int(high)


def throw(expression: Expression, dice: DiceSource, purpose: RollPurpose | None = None, repeat: int = 1) -> Throws:
    lowest, highest = extremes(expression, purpose)
    if repeat > 1:
        at_most(repeat * _size(expression), limits.REPEATED_TERMS, "too_long_to_repeat")
    rolls = tuple([_roll(expression, dice) for _ in range(repeat)])
    return Throws(rolls, tuple([at_least(rolled.total, purpose) for rolled in rolls]), lowest, highest)


def _size(node: Expression) -> int:
    match node:
        case Sum():
            return sum(_size(term.operand) for term in node.terms)
        case Product():
            return _size(node.first) + sum(_size(factor.operand) for factor in node.factors)
        case Brackets():
            return 1 + _size(node.inner)
    return 1


def _roll(node: Expression, source: DiceSource) -> Rolled:
    match node:
        case Dice():
            return _roll_dice(node, source)
        case Number():
            return Rolled(node, node.value)
        case Sum():
            parts = []
            total = 0
            for term in node.terms:
                parts.append(part := _roll(term.operand, source))
                total += part.total if term.sign == "+" else -part.total
            return Rolled(node, total, tuple(parts))
        case Brackets():
            inner = _roll(node.inner, source)
            return Rolled(node, inner.total, (inner,))
        case Product():
            first = _roll(node.first, source)
            parts = [_roll(factor.operand, source) for factor in node.factors]
            total = first.total
            for operator, operands in chains(node.factors, [part.total for part in parts]):
                total = OPERATIONS[operator](total, stacked(operands))
                at_most(abs(total), limits.LARGEST_TOTAL, "too_large")
            return Rolled(node, total, (first, *parts))


def _roll_dice(node: Dice, source: DiceSource) -> Rolled:
    faces = _draw(node, node.count, source)
    if not node.operators:
        return Rolled(node, sum(faces), (), tuple([Die(face, face) for face in faces]))
    pool = DicePool(node)
    dice: list[Die] = []
    for face in faces:
        dice.append(_settle(face, node, pool, source))
        while dice[-1].exploded:
            dice.append(_settle(_draw(node, 1, source)[0], node, pool, source))
    kept = pool.select(sorted(dice, key=lambda die: die.value))
    for die in dice:
        die.kept = False
    for die in kept:
        die.kept = True
    return Rolled(node, sum(die.value for die in kept), (), tuple(dice))


def _settle(face: int, node: Dice, pool: DicePool, source: DiceSource) -> Die:
    rerolled: list[int] = []
    while pool.triggers("reroll", face) or (not rerolled and pool.triggers("reroll_once", face)):
        rerolled.append(face)
        face = _draw(node, 1, source)[0]
    return Die(face, pool.worth(face), tuple(rerolled), pool.triggers("explode", face))


def _draw(node: Dice, count: int, source: DiceSource) -> list[int]:
    faces = source.roll(count, node.sides)
    return [face + FUDGE_SHIFT for face in faces] if node.kind == "fudge" else faces
