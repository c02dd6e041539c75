"""A GCS character's weapons, armor and shield."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from assistant.features.sheets.block.amounts import numbers_in
from assistant.features.sheets.gcs_format import GcsCharacter, GcsRow, Location, WeaponRow, enabled_rows
from assistant.features.sheets.validity import in_range, within_limit
from assistant.language.skills import trait_key
from assistant.model.names import fold
from assistant.model.sheet import Weapon
from assistant.rules.wounds import LOCATIONS, SKULL_DR

_NUMBER = re.compile(r"[-+]?\d{1,6}")
_READ_CHARACTERS = 40


def first_number(text: str | int) -> int | None:
    """From "9", "11F", "-4" or "No"."""
    found = _NUMBER.match(str(text))
    return int(found.group()) if found else None


def weapons(character: GcsCharacter) -> Iterator[Weapon]:
    at_hand = list(_equipped(character.equipment))
    held = {id(row) for row in at_hand}
    own = enabled_rows((*character.advantages, *character.traits, *character.skills, *character.spells))
    put_away = [row for row in enabled_rows((*character.equipment, *character.other_equipment)) if id(row) not in held]
    rows = [*((row, False) for row in (*at_hand, *own)), *((row, True) for row in put_away)]
    shown = [(row, weapon, stowed) for row, stowed in rows for weapon in row.weapons if not weapon.hide]
    for row, weapon, stowed in within_limit(shown):
        name = row.filled(row.name or row.description)
        in_range(name, weapon.calc.level)
        if fold(name):
            yield _weapon(name, row.filled(weapon.usage), weapon, stowed)


def _weapon(name: str, usage: str, weapon: WeaponRow, stowed: bool) -> Weapon:
    values = weapon.calc
    parry, block = (None if stowed else first_number(each) or None for each in (values.parry, values.block))
    kinds: list[Any] = [kind for kind in "UF" if parry and kind in f"{values.parry}{weapon.parry}"]
    skills = [each.skill for each in weapon.defaults if each.skill]
    written = (values.range or weapon.range)[:_READ_CHARACTERS]
    ranges = [] if "x" in written else numbers_in(written)
    figures = {
        field: first_number(getattr(values, field) or getattr(weapon, field))
        for field in ("accuracy", "rate_of_fire", "recoil", "bulk")
    }
    return Weapon(
        name,
        usage,
        int(values.level) if values.level and values.level > 0 else None,
        values.damage,
        parry,
        block,
        kinds[0] if kinds else "",
        trait_key(skills[0][:_READ_CHARACTERS]) if skills else "",
        values.reach or weapon.reach,
        figures["accuracy"] or (0 if weapon.is_ranged else None),
        ranges[0] if ranges[1:] else None,
        ranges[-1] if ranges else None,
        figures["rate_of_fire"],
        figures["recoil"],
        figures["bulk"],
        stowed=stowed,
    )


def locations(character: GcsCharacter) -> list[Location]:
    body = character.settings.body_type or character.settings.hit_locations
    return within_limit(body.locations) if body else []


def armor(character: GcsCharacter) -> dict[str, tuple[int, ...]]:
    """A second figure is the DR against the type of damage that differs most. GCS counts the skull's own."""
    found: dict[str, tuple[int, ...]] = {}
    for location in [each for each in locations(character) if each.id in LOCATIONS]:
        amounts = dict(location.calc.dr) if isinstance(location.calc.dr, dict) else {"all": location.calc.dr}
        in_range(location.id, *amounts.values())
        whole = int(amounts.pop("all", 0))
        others = [whole + int(max(amounts.values(), key=abs))] if any(amounts.values()) else []
        found.setdefault(
            location.id, tuple(max(0, each) - SKULL_DR * (location.id == "skull") for each in (whole, *others))
        )
    return found if any(map(any, found.values())) else {}


def shield(character: GcsCharacter) -> tuple[int, bool]:
    """Its DB, and whether the file's defenses count it."""
    for row in _equipped(character.equipment):
        for feature in row.features if any(first_number(each.block) is not None for each in row.weapons) else ():
            is_counted = feature.type == "attribute_bonus" and feature.attribute == "dodge"
            if feature.amount > 0 and (is_counted or "dodge" in feature.situation.lower()):
                in_range(row.description, feature.amount)
                return int(feature.amount), is_counted
    return 0, False


def _equipped(rows: Sequence[GcsRow]) -> Iterator[GcsRow]:
    for row in rows:
        if row.equipped and not row.disabled:
            yield row
            yield from _equipped(row.children)
