"""What the operators of a group of dice mean.

However they are written, they apply in one order: rerolls, explosions, the minimum, then keeping and dropping.
"""

import operator
from collections.abc import Callable
from typing import TypeVar

from assistant.rules import limits
from assistant.rules.expression import Comparison, Dice
from assistant.rules.refusal import Disallowed, at_most

COMPARE: dict[Comparison, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
FUDGE_SHIFT = -2
"""A Fudge die is drawn as a d3 and reads −1, 0 or +1."""

T = TypeVar("T")


def face_range(dice: Dice) -> range:
    if dice.count < 1:
        raise Disallowed("no_dice")
    if dice.sides < 1:
        raise Disallowed("no_sides")
    at_most(dice.count, limits.DICE_PER_MESSAGE, "too_many_dice")
    at_most(dice.sides, limits.DIE_SIDES, "too_many_sides")
    lowest = 1 + FUDGE_SHIFT if dice.kind == "fudge" else 1
    return range(lowest, lowest + dice.sides)


class DicePool:
    def __init__(self, dice: Dice) -> None:
        at_most(len(dice.operators), limits.DICE_OPERATORS, "too_many_operators")
        self.faces = face_range(dice)
        self.selections = [op for op in dice.operators if op.kind.startswith(("keep", "drop"))]
        self._conditions: dict[str, list[tuple[Comparison, int]]] = {"reroll": [], "reroll_once": [], "explode": []}
        self._minimum = self.faces[0]
        for op in dice.operators:
            if op.kind in self._conditions:
                unstated = self.faces[-1] if op.kind == "explode" else self.faces[0]
                self._conditions[op.kind].append((op.comparison, unstated if op.value is None else op.value))
            elif op.kind == "minimum" and op.value is not None:
                self._minimum = max(self._minimum, op.value)

    def triggers(self, kind: str, face: int) -> bool:
        return any(COMPARE[comparison](face, value) for comparison, value in self._conditions[kind])

    def worth(self, face: int) -> int:
        return max(face, self._minimum)

    def select(self, ascending: list[T]) -> list[T]:
        """What keeping and dropping leave of dice sorted from the lowest."""
        start, stop = 0, len(ascending)
        for op in self.selections:
            count = min(1 if op.value is None else op.value, stop - start)
            match op.kind:
                case "keep_highest":
                    start = stop - count
                case "keep_lowest":
                    stop = start + count
                case "drop_highest":
                    stop -= count
                case _:
                    start += count
        return ascending[start:stop]

    def landmarks(self) -> tuple[list[int], list[int]]:
        """Faces that end a throw and faces that explode, each sorted and sure to include its lowest and highest."""
        edges = {value + step for kind in self._conditions.values() for _, value in kind for step in (-1, 0, 1)}
        faces = sorted(face for face in edges | {self.faces[0], self.faces[-1]} if face in self.faces)
        standing = [face for face in faces if not self.triggers("reroll", face)]
        if not standing:
            raise Disallowed("endless_reroll")
        final = [face for face in standing if not self.triggers("explode", face)]
        if not final:
            raise Disallowed("endless_explosion")
        return final, [face for face in standing if self.triggers("explode", face)]
