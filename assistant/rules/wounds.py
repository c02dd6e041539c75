"""From damage of a type, on a part of the body, to injury."""

from msgspec import Struct

LOCATIONS = ("torso", "vitals", "groin", "arm", "leg", "hand", "foot", "neck", "face", "skull", "eye")
SKULL_DR = 2
HARMS = ("cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "cor", "tox", "fat")
POINTED = ("imp", "pi-", "pi", "pi+", "pi++")
MULTIPLIERS = dict.fromkeys(HARMS, 1.0) | {"pi-": 0.5, "cut": 1.5, "pi+": 1.5, "imp": 2, "pi++": 2}
CRIPPLING_PARTS = {"arm": 2, "leg": 2, "hand": 3, "foot": 3}
"""More than this part of HP cripples."""

_BY_LOCATION: dict[str, dict[str, float]] = {
    **dict.fromkeys(CRIPPLING_PARTS, dict.fromkeys(("imp", "pi+", "pi++"), 1)),
    **dict.fromkeys(("skull", "eye"), dict.fromkeys(("", *HARMS[:-2]), 4)),
    "vitals": dict.fromkeys(POINTED, 3.0) | {"burn": 2},
    "face": {"cor": 1.5},
    "neck": {"cr": 1.5, "cor": 1.5, "cut": 2},
}


class Hit(Struct, frozen=True, omit_defaults=True):
    """How damage lands. It is stored under these field names: add, never rename."""

    harm: str = ""
    location: str = "torso"
    armor: tuple[int, ...] = (0,)
    """Without the skull's own. Of two figures the first counts."""
    divisor: float = 1
    halved: bool = False
    hp: int = 0
    """The victim's most."""

    @property
    def whole_armor(self) -> tuple[int, ...]:
        return tuple(each + SKULL_DR * (self.location == "skull") for each in self.armor)

    @property
    def dr(self) -> int:
        return int(self.whole_armor[0] / self.divisor)

    @property
    def multiplier(self) -> float:
        return _BY_LOCATION.get(self.location, {}).get(self.harm) or MULTIPLIERS.get(self.harm, 1)


class Wound(Struct, frozen=True):
    damage: int
    hit: Hit = Hit()

    @property
    def taken(self) -> int:
        return max(self.damage // 2, int(self.hit.harm != "cr")) if self.hit.halved else self.damage

    @property
    def penetrating(self) -> int:
        return max(self.taken - self.hit.dr, 0)

    @property
    def multiplied(self) -> int:
        return self.penetrating and max(int(self.penetrating * self.hit.multiplier), 1)

    @property
    def cripples(self) -> bool:
        hit = self.hit
        return hit.location in CRIPPLING_PARTS and 0 < hit.hp < self.multiplied * CRIPPLING_PARTS[hit.location]

    @property
    def injury(self) -> int:
        return least_crippling(self.hit.hp, self.hit.location) if self.cripples else self.multiplied


def least_crippling(hp: int, location: str) -> int:
    return hp // CRIPPLING_PARTS[location] + 1


def struck(location: str, harm: str) -> str:
    """Toxic damage takes the skull as the torso, and fatigue takes every part so."""
    return "torso" if harm == "fat" or (harm == "tox" and location in ("skull", "eye")) else location


def harm_of(damage: str) -> str:
    """The type in a sheet's damage, such as the "cut" of "1d+2 cut"; empty if it has none."""
    return next((word for word in damage.split() if word in HARMS), "")
