"""The least and the most that an expression can give. Working them out also refuses what cannot be rolled."""

from functools import lru_cache
from math import inf, isinf
from typing import TypeAlias

from assistant.rules import limits
from assistant.rules.arithmetic import chains
from assistant.rules.expression import Brackets, Dice, Expression, Number, Product, Sum
from assistant.rules.pool import DicePool, face_range
from assistant.rules.refusal import Disallowed, at_most

Bounds: TypeAlias = tuple[float, float]
"""Whole numbers, or infinite where dice explode."""


def bounds(expression: Expression) -> Bounds:
    match expression:
        case Dice():
            return _checked(*_of_dice(expression))
        case Number():
            return _checked(expression.value, expression.value)
        case Sum():
            low: float = 0
            high: float = 0
            for term in expression.terms:
                least, most = bounds(term.operand)
                low, high = (low + least, high + most) if term.sign == "+" else (low - most, high - least)
            return _checked(low, high)
        case Brackets():
            return bounds(expression.inner)
        case Product():
            return _of_product(expression)


def _checked(low: float, high: float) -> Bounds:
    if low < -limits.LARGEST_TOTAL or high > limits.LARGEST_TOTAL:
        at_most(max((abs(end) for end in (low, high) if not isinf(end)), default=0), limits.LARGEST_TOTAL, "too_large")
    return low, high


@lru_cache(maxsize=256)
def _of_dice(dice: Dice) -> Bounds:
    if not dice.operators:
        faces = face_range(dice)
        return dice.count * faces[0], dice.count * faces[-1]
    pool = DicePool(dice)
    final, exploding = ([pool.worth(face) for face in faces] for faces in pool.landmarks())
    throws = [[final[0]] * dice.count, [final[-1]] * dice.count]
    if exploding:
        # The extremes are with no explosion at all, or with a long run of them.
        throws += [throws[end] + [exploding[end]] * limits.DICE_PER_MESSAGE for end in (0, -1)]
    totals: list[float] = [sum(pool.select(sorted(throw))) for throw in throws]
    if not any(op.kind.startswith("keep") for op in pool.selections):
        totals += [value * inf for value in exploding if value]
    return min(totals), max(totals)


def _of_product(product: Product) -> Bounds:
    ends = bounds(product.first)
    for operator, operands in chains(product.factors, [bounds(factor.operand) for factor in product.factors]):
        low, high = (sum(end) - len(operands) + 1 for end in zip(*operands, strict=True))
        if operator == "/" and low <= 0 <= high:
            raise Disallowed("division_by_zero")
        operation = _quotient if operator == "/" else _product
        corners = [operation(left, right) for left in ends for right in (low, high)]
        ends = _checked(min(corners), max(corners))
    return ends


def _product(left: float, right: float) -> float:
    return left * right if left and right else 0


def _quotient(left: float, right: float) -> float:
    return left * right if isinf(left) else left // right
