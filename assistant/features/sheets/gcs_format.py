"""What is read from a GURPS Character Sheet file, versions 2 to 5. The rest, scripts included, is ignored."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

_PLACEHOLDER = re.compile("@([^@]*)@")
_READ_CHARACTERS = 200


class WeaponValues(Struct, frozen=True):
    level: float | None = None
    damage: str = ""
    parry: str | int = ""
    block: str | int = ""
    range: str = ""
    reach: str = ""
    accuracy: str | int = ""
    rate_of_fire: str | int = ""
    bulk: str | int = ""
    recoil: str | int = ""


class NameCriterion(Struct, frozen=True):
    qualifier: str = ""


class BaseSkill(Struct, frozen=True):
    name: str | NameCriterion = ""

    @property
    def skill(self) -> str:
        return self.name if isinstance(self.name, str) else self.name.qualifier


class WeaponRow(WeaponValues, frozen=True):
    """Its own values are as the equipment list gives them, and those of `calc` as the wielder has them."""

    id: str = ""
    type: str = ""
    usage: str = ""
    hide: bool = False
    damage: Any = None
    defaults: list[BaseSkill] = []
    calc: WeaponValues = WeaponValues()

    @property
    def is_ranged(self) -> bool:
        return self.type == "ranged_weapon" or (not self.type and self.id.startswith("W"))


class Feature(Struct, frozen=True):
    type: str = ""
    attribute: str = ""
    situation: str = ""
    amount: float = 0


class RowValues(Struct, frozen=True):
    level: float | None = None
    current_level: float | None = None
    extended_weight: str | None = None
    extended_weight_for_skills: str | None = None


class GcsRow(Struct, frozen=True):
    """A trait, skill, spell or piece of equipment, or a container of them."""

    id: str = ""
    type: str = ""
    name: str = ""
    description: str = ""
    specialization: str = ""
    optional_specialization: str = ""
    levels: float | str | None = None
    cr: int | None = None
    casting_cost: str = ""
    equipped: bool = False
    features: list[Feature] = []
    replacements: dict[str, str] = {}
    disabled: bool = False
    encumbrance_penalty_multiplier: float = 0
    default: BaseSkill | None = None
    weight: str = ""
    quantity: float = 1
    calc: RowValues = RowValues()
    weapons: list[WeaponRow] = []
    children: list["GcsRow"] = []

    @property
    def is_container(self) -> bool:
        # Version 5 dropped `type`: a container's id starts with a capital letter.
        return self.type.endswith("container") if self.type else self.id[:1].isupper() or bool(self.children)

    @property
    def base_skill(self) -> str:
        return self.default.skill if self.default else ""

    def filled(self, text: str) -> str:
        """With each @Key@ replaced, or left as the bare key if the player never chose."""
        return _PLACEHOLDER.sub(
            lambda key: self.replacements.get(key[1], key[1])[:_READ_CHARACTERS], text[:_READ_CHARACTERS]
        )


class AttributeValues(Struct, frozen=True):
    value: float | None = None
    current: float | None = None


class Attribute(Struct, frozen=True):
    attr_id: str = ""
    calc: AttributeValues = AttributeValues()


class Profile(Struct, frozen=True):
    name: str = ""
    tech_level: str | int = ""
    SM: int | None = None


class LocationValues(Struct, frozen=True):
    dr: float | dict[str, float] = 0


class Location(Struct, frozen=True):
    id: str = ""
    calc: LocationValues = LocationValues()


class Body(Struct, frozen=True):
    locations: list[Location] = []


class Settings(Struct, frozen=True):
    body_type: Body | None = None
    hit_locations: Body | None = None
    """Its name in version 2."""


class Totals(Struct, frozen=True):
    basic_lift: str = ""
    thrust: str = ""
    swing: str = ""
    dodge: list[int] = []
    dodge_bonus: float = 0
    lifting_st_bonus: float = 0


class GcsCharacter(Struct, frozen=True):
    attributes: list[Attribute]
    profile: Profile = Profile()
    settings: Settings = Settings()
    advantages: list[GcsRow] = []
    traits: list[GcsRow] = []
    skills: list[GcsRow] = []
    spells: list[GcsRow] = []
    equipment: list[GcsRow] = []
    other_equipment: list[GcsRow] = []
    calc: Totals | None = None


def enabled_rows(rows: Sequence[GcsRow]) -> Iterator[GcsRow]:
    for row in rows:
        if not row.disabled:
            yield row
            yield from enabled_rows(row.children)
