"""From damage of a type to injury, on the torso."""

from msgspec import Struct

MULTIPLIERS = {"cr": 1, "pi": 1, "cut": 1.5, "imp": 2}


class Wound(Struct, frozen=True):
    damage: int
    dr: int
    harm: str

    @property
    def penetrating(self) -> int:
        return max(self.damage - self.dr, 0)

    @property
    def injury(self) -> int:
        return int(self.penetrating * MULTIPLIERS[self.harm])
