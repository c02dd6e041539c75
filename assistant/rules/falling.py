"""Falling."""

from math import sqrt

from msgspec import Struct

from assistant.rules.dice_source import DiceSource
from assistant.rules.rolling import Throws, throw
from assistant.rules.strength import Damage

# The heights at which the rulebook's table differs from its formula.
_LISTED_SPEEDS: dict[float, int] = {30: 26, 40: 30, 100: 47}


class Impact(Struct, frozen=True):
    height: float
    hp: int
    speed: int
    damage: Damage
    throws: Throws | None

    @property
    def injury(self) -> int:
        return self.throws.totals[0] if self.throws else 0


def falling_speed(height: float) -> int:
    return _LISTED_SPEEDS.get(height, round(sqrt(21.4 * height)))


def fall(height: float, hp: int, dice: DiceSource | None) -> Impact:
    """With no dice, the damage is only worked out."""
    speed = falling_speed(height)
    damage = Damage(1, -2) if hp * speed < 100 else Damage((hp * speed + 50) // 100)
    throws = None if dice is None else throw(damage.expression, dice, "crushing_damage")
    return Impact(height, hp, speed, damage, throws)
