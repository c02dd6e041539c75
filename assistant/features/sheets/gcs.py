"""Turns a GCS character into a sheet, from the values that GCS itself computed."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

import msgspec

from assistant.features.sheets.block.rows import advantage_key
from assistant.features.sheets.gcs_arms import armor, first_number, locations, shield, weapons
from assistant.features.sheets.gcs_format import GcsCharacter, GcsRow, Totals, enabled_rows
from assistant.features.sheets.validity import LEVELS, MEASURES, Rejected, in_range, within_limit
from assistant.features.sheets.values import ImportSheets
from assistant.language.skills import trait_key
from assistant.limits import ITEM_COUNT, ITEMS
from assistant.model.names import displayable, fold
from assistant.model.sheet import Advantage, Item, Sheet, Trait
from assistant.rules.encumbrance import LOAD_LIMITS, encumbrance_level, is_exhausted, is_wounded
from assistant.rules.strength import basic_lift
from assistant.rules.wounds import LOCATIONS

_KILOGRAMS = {"": 0.5, "lb": 0.5, "#": 0.5, "oz": 1 / 32, "tn": 1000, "t": 1000, "kg": 1, "g": 0.001}
_WEIGHT = re.compile(r"\s*(\d+(?:\.\d+)?)\s*([a-z#]*)\s*")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_WHOLE_POUNDS = 10


def read_gcs(document: object, file_name: str) -> ImportSheets:
    character = msgspec.convert(document, GcsCharacter, strict=False)
    totals = character.calc or Totals()
    attributes, lost = _attributes(character)
    lift = _kilograms(totals.basic_lift) if totals.basic_lift else basic_lift(int(attributes.get("st", 10)))
    if totals.basic_lift:
        attributes["basic_lift"] = _rested_lift(lift, totals, attributes, lost)
    if totals.dodge:
        attributes["dodge"] = _unhalved_dodge(totals, attributes, lost)
    load, for_skills = (round(_weight_of(character.equipment, each), 3) for each in (False, True))
    encumbrance = encumbrance_level(for_skills, lift)
    skipped: list[str] = []
    db, counts_db = shield(character)
    sheet = Sheet(
        name=character.profile.name if fold(character.profile.name) else file_name,
        attributes=attributes | _figures(character) | ({"db": db} if db else {}),
        traits=tuple(_traits(character, len(LOAD_LIMITS) - 1 if encumbrance is None else encumbrance, skipped)),
        weapons=tuple(weapons(character)),
        thrust=totals.thrust,
        swing=totals.swing,
        fp_lost=lost.get("fp", 0),
        hp_lost=lost.get("hp", 0),
        load=load,
        items=_items(character.equipment),
        advantages=tuple(_advantages(character)),
        armor=armor(character),
        load_skills_ignore=round(max(0, load - for_skills), 3),
        counts_db=counts_db and character.calc is not None,
    )
    left_out = tuple(_left_out(character))
    return ImportSheets(
        (sheet,), derived=character.calc is None, skipped=tuple(skipped), updates=True, left_out=left_out
    )


def _figures(character: GcsCharacter) -> dict[str, float]:
    figures = {"sm": character.profile.SM or None, "tl": first_number(character.profile.tech_level)}
    return {key: value for key, value in figures.items() if value is not None}


def _left_out(character: GcsCharacter) -> Iterator[str]:
    """The file's own names for attributes and hit locations that the rules here do not have."""
    known = {*LEVELS, *MEASURES, "fright_check"}
    yield from (
        displayable(each.attr_id) for each in character.attributes if each.attr_id not in known and each.calc.value
    )
    yield from dict.fromkeys(displayable(each.id) for each in locations(character) if each.id not in LOCATIONS)


def _rested_lift(lift: float, totals: Totals, attributes: dict[str, float], lost: dict[str, int]) -> float:
    """GCS halves the ST of an exhausted character, and records the Basic Lift of that."""
    in_range("st", totals.lifting_st_bonus)
    pounds = (attributes.get("st", 0) + totals.lifting_st_bonus) ** 2 / 5
    rested = (pounds if pounds < _WHOLE_POUNDS else int(pounds + 0.5)) / 2
    is_tired = lost.get("fp") and is_exhausted(int(attributes["fp"]) - lost["fp"], int(attributes["fp"]))
    return rested if is_tired and 2 * lift < rested else lift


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
        for row in within_limit([row for row in enabled_rows(rows) if not row.is_container]):
            name = displayable(row.filled(row.name))
            if row.calc.level is None or row.calc.level <= 0 or not (key := trait_key(name)):
                skipped += filter(None, [name])
                continue
            # A technique's level follows its skill's, penalty included.
            factor = row.encumbrance_penalty_multiplier or factors.get(row.base_skill, 0)
            in_range(name, row.calc.level, factor)
            level = int(row.calc.level) + int(factor) * encumbrance
            specialty = ", ".join(filter(None, map(row.filled, (row.specialization, row.optional_specialization))))
            yield Trait(name, key, level, specialty, kind, int(factor), row.casting_cost)


def _advantages(character: GcsCharacter) -> Iterator[Advantage]:
    rows = enabled_rows((*character.advantages, *character.traits))
    for row in within_limit([row for row in rows if not row.is_container]):
        if fold(name := displayable(row.filled(row.name))):
            level = first_number(str(row.calc.current_level or row.levels or ""))
            yield Advantage(name, advantage_key(name), level or None, row.cr or None)


def _items(equipment: Sequence[GcsRow]) -> tuple[Item, ...]:
    """What is carried, out of its containers, with rows of one name added up."""
    items: dict[str, Item] = {}
    for item in _unpacked(equipment, 1):
        held = items.get(fold(item.name), msgspec.structs.replace(item, count=0))
        count = held.count + item.count
        weight = round((held.kilograms + item.kilograms) / count, 6)
        items[fold(item.name)] = Item(held.name, min(count, ITEM_COUNT), weight, is_imported=True)
    return tuple(items.values())[:ITEMS]


def _unpacked(rows: Sequence[GcsRow], containers: float) -> Iterator[Item]:
    for row in rows:
        if (count := row.quantity * containers) > 0:
            if fold(name := displayable(row.filled(row.description or row.name))):
                own = _weight_of([row], False) / row.quantity - _weight_of(row.children, False)
                yield Item(name, count, max(0, own))
            yield from _unpacked(row.children, count)


def _weight_of(rows: Sequence[GcsRow], for_skills: bool) -> float:
    """Early version 2 records no totals, only each piece's own weight."""
    return sum(
        _kilograms(total)
        if (total := (for_skills and row.calc.extended_weight_for_skills) or row.calc.extended_weight)
        else row.quantity * (_kilograms(row.weight or "0") + _weight_of(row.children, for_skills))
        for row in rows
    )


def _kilograms(weight: str) -> float:
    """By the game's own rate of two pounds to the kilogram, which GCS uses too."""
    found = _WEIGHT.fullmatch(_THOUSANDS.sub("", weight).replace(",", ".").lower())
    if not found or found[2] not in _KILOGRAMS:
        raise Rejected("bad_entry", weight)
    return float(found[1]) * _KILOGRAMS[found[2]]
