"""Turns a GCS character into a sheet, from the values that GCS itself computed."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, TypeVar

import msgspec

from assistant.features.sheets.gcs_format import GcsCharacter, GcsRow, Totals, enabled_rows
from assistant.features.sheets.validity import LEVELS, MEASURES, Rejected, in_range
from assistant.features.sheets.values import ImportSheets
from assistant.language.skills import trait_key
from assistant.limits import SHEET_ENTRIES
from assistant.model.names import displayable, fold
from assistant.model.sheet import Sheet, Trait, Weapon
from assistant.rules.encumbrance import LOAD_LIMITS, encumbrance_level, is_exhausted, is_wounded
from assistant.rules.strength import basic_lift

Item = TypeVar("Item")

_KILOGRAMS = {"": 0.5, "lb": 0.5, "#": 0.5, "oz": 1 / 32, "tn": 1000, "t": 1000, "kg": 1, "g": 0.001}
_WEIGHT = re.compile(r"\s*(\d+(?:\.\d+)?)\s*([a-z#]*)\s*")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_DEFENSE = re.compile(r"\d{1,3}")


def read_gcs(document: object, file_name: str) -> ImportSheets:
    character = msgspec.convert(document, GcsCharacter, strict=False)
    totals = character.calc or Totals()
    attributes, lost = _attributes(character)
    if totals.basic_lift:
        attributes["basic_lift"] = _kilograms(totals.basic_lift)
    if totals.dodge:
        attributes["dodge"] = _unhalved_dodge(totals, attributes, lost)
    load = round(_weight_of(character.equipment), 3)
    encumbrance = encumbrance_level(load, attributes.get("basic_lift", basic_lift(int(attributes.get("st", 10)))))
    skipped: list[str] = []
    sheet = Sheet(
        name=character.profile.name if fold(character.profile.name) else file_name,
        attributes=attributes,
        traits=tuple(_traits(character, len(LOAD_LIMITS) - 1 if encumbrance is None else encumbrance, skipped)),
        weapons=tuple(_weapons(character)),
        thrust=totals.thrust,
        swing=totals.swing,
        fp_lost=lost.get("fp", 0),
        hp_lost=lost.get("hp", 0),
        load=load,
    )
    return ImportSheets((sheet,), derived=character.calc is None, skipped=tuple(skipped))


def _attributes(character: GcsCharacter) -> tuple[dict[str, float], dict[str, int]]:
    values: dict[str, float] = {}
    lost: dict[str, int] = {}
    for attribute in character.attributes:
        key = attribute.attr_id.removesuffix("_check")
        value, current = attribute.calc.value, attribute.calc.current
        if value is not None and key in LEVELS | MEASURES:
            in_range(key, value, current)
            values[key] = max(0, value if key in MEASURES else int(value))
            lost[key] = 0 if current is None else max(0, int(value - current))
    if not values:
        raise Rejected("old_gcs")
    return values, lost


def _unhalved_dodge(totals: Totals, attributes: dict[str, float], lost: dict[str, int]) -> float:
    """GCS records Dodge already halved for a wounded or exhausted character, and the rules would halve it again."""
    for pool, is_low in (("hp", is_wounded), ("fp", is_exhausted)):
        if lost.get(pool) and is_low(int(attributes[pool]) - lost[pool], int(attributes[pool])):
            return (attributes.get("basic_speed", 0) + totals.dodge_bonus) // 1 + 3
    return totals.dodge[0]


def _traits(character: GcsCharacter, encumbrance: int, skipped: list[str]) -> Iterator[Trait]:
    factors = {row.name: row.encumbrance_penalty_multiplier for row in enabled_rows(character.skills)}
    lists: dict[Literal["skill", "spell"], list[GcsRow]] = {"skill": character.skills, "spell": character.spells}
    for kind, rows in lists.items():
        for row in _within_limit([row for row in enabled_rows(rows) if not row.is_container]):
            name = displayable(row.filled(row.name))
            if row.calc.level is None or row.calc.level <= 0 or not (key := trait_key(name)):
                skipped += filter(None, [name])
                continue
            # A technique's level follows its skill's, penalty included.
            factor = row.encumbrance_penalty_multiplier or factors.get(row.base_skill, 0)
            in_range(name, row.calc.level, factor)
            level = int(row.calc.level) + int(factor) * encumbrance
            yield Trait(name, key, level, row.filled(row.specialization), kind, int(factor))


def _weapons(character: GcsCharacter) -> Iterator[Weapon]:
    owners = (*character.advantages, *character.traits, *character.skills, *character.spells)
    rows = enabled_rows((*character.equipment, *owners, *character.other_equipment))
    shown = [(row, weapon) for row in rows for weapon in row.weapons if not weapon.hide]
    for row, weapon in _within_limit(shown):
        name, values = row.filled(row.name or row.description), weapon.calc
        in_range(name, values.level)
        if fold(name):
            level = int(values.level) if values.level and values.level > 0 else None
            usage = row.filled(weapon.usage)
            yield Weapon(name, usage, level, values.damage, _defense(values.parry), _defense(values.block))


def _within_limit(rows: list[Item]) -> list[Item]:
    if len(rows) > SHEET_ENTRIES:
        raise Rejected("too_many_entries")
    return rows


def _defense(text: str | int) -> int | None:
    """From "9", "11F" or "No"."""
    found = _DEFENSE.match(str(text))
    return int(found.group()) or None if found else None


def _weight_of(rows: Sequence[GcsRow]) -> float:
    """Early version 2 records no totals, only each piece's own weight."""
    return sum(
        _kilograms(row.calc.extended_weight)
        if row.calc.extended_weight
        else row.quantity * (_kilograms(row.weight or "0") + _weight_of(row.children))
        for row in rows
    )


def _kilograms(weight: str) -> float:
    """By the game's own rate of two pounds to the kilogram, which GCS uses too."""
    found = _WEIGHT.fullmatch(_THOUSANDS.sub("", weight).replace(",", ".").lower())
    if not found or found[2] not in _KILOGRAMS:
        raise Rejected("bad_entry", weight)
    return float(found[1]) * _KILOGRAMS[found[2]]
