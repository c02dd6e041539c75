"""The arithmetic of rolls: stacked multipliers, division that rounds down, and the least that damage can be."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from assistant.rules.expression import Factor
from assistant.rules.terms import RollPurpose

LEAST: dict[RollPurpose, int] = {"damage": 1, "hit_points": 1, "crushing_damage": 0}
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "x": operator.mul,
    "/": operator.floordiv,
}

T = TypeVar("T")


def stacked(multipliers: Iterable[int]) -> int:
    """×2 and ×2 make ×3: each multiplier adds one less than its value."""
    return 1 + sum(multiplier - 1 for multiplier in multipliers)


def chains(factors: Sequence[Factor], operands: Iterable[T]) -> Iterator[tuple[str, list[T]]]:
    """Each operator with its one operand, but consecutive rule multipliers together, to be stacked."""
    chain: list[T] = []
    for factor, operand in zip(factors, operands, strict=True):
        if factor.operator == "x":
            chain.append(operand)
            continue
        if chain:
            yield "x", chain
            chain = []
        yield factor.operator, [operand]
    if chain:
        yield "x", chain


def at_least(total: int, purpose: RollPurpose | None) -> int:
    return total if purpose is None else max(total, LEAST[purpose])
