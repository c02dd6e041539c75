"""A character sheet. It is stored and exported as JSON under these field names: add to them, never rename."""

from typing import Literal, TypeAlias

from msgspec import Struct

from assistant.rules.character import State, pool_of, state_of
from assistant.rules.footing import Footing, Status
from assistant.rules.skills import RANGED_SKILLS

System: TypeAlias = Literal["gurps", "d20"]

EVERYWHERE = "all"
"""The key of a DR that names no location."""
KNOWN_SPELL = "known spell"
"""The key of a d20 spell that has only a name, and is kept among the advantages."""
OLD_ARMOR_KEYS = ("rd", "dr")
"""Earlier sheets hold their DR as a skill."""
_UNDER_THE_TORSO = ("vitals", "groin")


class Trait(Struct, frozen=True, omit_defaults=True):
    """A level to roll under, or a bonus on a d20 sheet. A level never includes an encumbrance penalty."""

    name: str
    key: str
    level: int
    specialization: str = ""
    kind: Literal["skill", "spell", "bonus"] = "skill"
    encumbrance_factor: int | None = None
    """How many times the encumbrance level is subtracted, when the sheet says so itself."""
    cost: str = ""
    """Of a spell, as it is written: "2", or "1 to 3"."""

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
    parry_kind: Literal["", "U", "F"] = ""
    """Unbalanced, or a fencing weapon."""
    skill: str = ""
    """The key of the skill that it is used with, if the sheet says."""
    reach: str = ""
    accuracy: int | None = None
    half_range: int | None = None
    max_range: int | None = None
    rate_of_fire: int | None = None
    recoil: int | None = None
    bulk: int | None = None
    further: tuple[int, ...] = ()
    """The bonuses of a d20 weapon's attacks after the first."""
    stowed: bool = False

    @property
    def is_ranged(self) -> bool:
        return self.skill in RANGED_SKILLS or (self.accuracy, self.max_range, self.rate_of_fire) != (None,) * 3

    @property
    def title(self) -> str:
        return _titled(self.name, self.usage)

    @property
    def crushes(self) -> bool:
        return "cr" in self.damage.split()


class Advantage(Struct, frozen=True, omit_defaults=True):
    """Or a disadvantage."""

    name: str
    key: str
    level: int | None = None
    self_control: int | None = None
    detail: str = ""

    @property
    def title(self) -> str:
        return _titled(self.name, self.detail)


class Item(Struct, frozen=True, omit_defaults=True):
    """Money too, which may be counted in hundredths."""

    name: str
    count: float = 1
    weight: float = 0
    """Kilograms each. They are a part of the sheet's `load`."""
    is_imported: bool = False
    """It came from a GCS file, whose next version replaces it."""
    full: int = 0
    """Of spell slots: how many a long rest brings back. They stay listed at 0."""

    @property
    def amount(self) -> float:
        """The count, as an int if it is whole."""
        return int(self.count) if self.count == int(self.count) else self.count

    @property
    def kilograms(self) -> float:
        return self.count * self.weight


class LedgerEntry(Struct, frozen=True, omit_defaults=True):
    """Points that were awarded or, below 0, spent."""

    amount: int
    reason: str = ""
    at: float = 0


class Sheet(Struct, frozen=True, omit_defaults=True):
    name: str
    system: System = "gurps"
    attributes: dict[str, float] = {}
    """Only what was stated, by key; the rest is derived. `dodge` is the value without encumbrance.

    Keys: st dx iq ht will per vision hearing taste_smell touch fright hp fp basic_speed basic_move basic_lift dodge
    parry block sm tl db; on a d20 sheet hp and the scores str dex con int wis cha.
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
    advantages: tuple[Advantage, ...] = ()
    armor: dict[str, tuple[int, ...]] = {}
    """One or two figures of DR by hit location, without the skull's own."""
    load_skills_ignore: float = 0
    counts_db: bool = False
    """The stated defenses already hold the shield's DB."""
    states: tuple[Status, ...] = ()
    bandaged: bool = False
    """First Aid has been given since the last wound."""
    footing: Footing = Footing()
    items: tuple[Item, ...] = ()
    points: int = 0
    """Unspent character points, or XP."""
    ledger: tuple[LedgerEntry, ...] = ()
    callings: tuple[str, ...] = ()
    """What it was introduced as, such as "dwarf" or "cleric", by which a GM may call it in a fight."""

    def has(self, advantage: str) -> bool:
        return any(each.key == advantage for each in self.advantages)

    @property
    def is_of_an_older_d20(self) -> bool:
        """5e has no Fortitude."""
        return any(each.key == "fortitude" for each in self.traits)

    def is_(self, *states: str) -> bool:
        return any(each.key in states for each in self.states)

    @property
    def state_keys(self) -> list[str]:
        return [each.key for each in self.states]

    def figure(self, key: str) -> int:
        return int(self.attributes.get(key, 0))

    def armor_on(self, location: str) -> tuple[int, ...]:
        if location in _UNDER_THE_TORSO and location not in self.armor:
            location = "torso"
        old = tuple(trait.level for trait in self.traits if trait.key in OLD_ARMOR_KEYS)[:1]
        return self.armor.get(location) or (location != "eye" and (self.armor.get(EVERYWHERE) or old)) or (0,)

    @property
    def armor_class(self) -> int | None:
        return next((trait.level for trait in self.traits if trait.key == "armor_class"), None)

    def defense_bonuses(self, is_stated: bool) -> tuple[int, int]:
        """What Combat Reflexes and a shield still add to a defense that is written on the sheet, or worked out."""
        reflexes = int(not is_stated and self.has("combat_reflexes"))
        return reflexes, 0 if is_stated and self.counts_db else self.figure("db")

    @property
    def state(self) -> State:
        if self.system == "d20":
            hp = pool_of("hp", self.attributes, self.hp_lost)
            return State(None, hp, self.load, d20=True, temporary_hp=self.temporary_hp)
        dodge_bonus = sum(self.defense_bonuses("dodge" in self.attributes))
        return state_of(self.attributes, self.fp_lost, self.hp_lost, self.load, dodge_bonus)


def _titled(name: str, detail: str) -> str:
    return f"{name} ({detail})" if detail and "(" not in name else name
