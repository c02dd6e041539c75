"""What follows from ST: Basic Lift, and thrust and swing damage."""

from typing import Literal

from msgspec import Struct

from assistant.rules.expression import Dice, Expression, plus

DAMAGE_TABLE_END = 40


class Damage(Struct, frozen=True):
    """Six-sided dice and a number to add, written as in "2d-1"."""

    dice: int
    adds: int = 0

    def __str__(self) -> str:
        return f"{self.dice}d{self.adds:+}" if self.adds else f"{self.dice}d"

    def plus(self, adds: int) -> "Damage":
        return Damage(self.dice, self.adds + adds)

    @property
    def expression(self) -> Expression:
        return plus(Dice(self.dice, 6), self.adds)


def basic_lift(st: int) -> float:
    """In kilograms."""
    return st * st / 10 if st < 10 else (st * st + 5) // 10


def strength_damage(st: int, kind: Literal["thrust", "swing"]) -> Damage | None:
    """None outside the table, which runs from ST 1 to 40."""
    if not 1 <= st <= DAMAGE_TABLE_END:
        return None
    # Both columns climb one ladder (1d-1, 1d, 1d+1, 1d+2, 2d-1...), on which 1d-1 is step 0.
    if kind == "thrust":
        step = (st - 11) // 2
    elif st < 9:
        step = (st - 9) // 2
    else:
        step = st - 9 if st <= 26 else (st + 9) // 2
    return Damage(1 + step // 4, step % 4 - 1) if step >= 0 else Damage(1, step - 1)
