"""From damage of a type to injury, on the torso."""

from msgspec import Struct

LOCATIONS = ("torso", "vitals", "groin", "arm", "leg", "hand", "foot", "neck", "face", "skull", "eye")
SKULL_DR = 2
HARMS = ("cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "cor", "tox", "fat")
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


def harm_of(damage: str) -> str:
    """The type in a sheet's damage, such as the "cut" of "1d+2 cut"; empty if it has none."""
    return next((word for word in damage.split() if word in HARMS), "")
