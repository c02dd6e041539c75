"""A character sheet. It is stored and exported as JSON under these field names: add to them, never rename."""

from typing import Literal, TypeAlias

from msgspec import Struct

from assistant.rules.character import State, pool_of, state_of

System: TypeAlias = Literal["gurps", "d20"]


class Trait(Struct, frozen=True, omit_defaults=True):
    """A level to roll under, or a bonus on a d20 sheet. A level never includes an encumbrance penalty."""

    name: str
    key: str
    level: int
    specialization: str = ""
    kind: Literal["skill", "spell", "bonus"] = "skill"
    encumbrance_factor: int | None = None
    """How many times the encumbrance level is subtracted, when the sheet says so itself."""

    @property
    def title(self) -> str:
        return _titled(self.name, self.specialization)


class Weapon(Struct, frozen=True, omit_defaults=True):
    name: str
    usage: str = ""
    level: int | None = None
    damage: str = ""
    """Free text, such as "1d+2 cut"."""
    parry: int | None = None
    block: int | None = None

    @property
    def title(self) -> str:
        return _titled(self.name, self.usage)

    @property
    def crushes(self) -> bool:
        return "cr" in self.damage.split()


class Sheet(Struct, frozen=True, omit_defaults=True):
    name: str
    system: System = "gurps"
    attributes: dict[str, float] = {}
    """Only what was stated, by key; the rest is derived. `dodge` is the value without encumbrance.

    Keys: st dx iq ht will per vision hearing taste_smell touch fright hp fp basic_speed basic_move basic_lift dodge
    parry block.
    """
    traits: tuple[Trait, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    thrust: str = ""
    swing: str = ""
    fp_lost: int = 0
    hp_lost: int = 0
    load: float = 0
    """Kilograms carried."""
    temporary_hp: int = 0

    @property
    def state(self) -> State:
        if self.system == "d20":
            hp = pool_of("hp", self.attributes, self.hp_lost)
            return State(None, hp, self.load, d20=True, temporary_hp=self.temporary_hp)
        return state_of(self.attributes, self.fp_lost, self.hp_lost, self.load)


def _titled(name: str, detail: str) -> str:
    return f"{name} ({detail})" if detail and "(" not in name else name
