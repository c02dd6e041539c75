"""What any sheet must satisfy, whether it was typed or came in a file."""

from collections.abc import Sequence
from typing import Literal, TypeVar

from msgspec.structs import replace

from assistant.features.sheets.values import BadSheet
from assistant.limits import (
    ITEM_COUNT,
    ITEMS,
    LEDGER_ENTRIES,
    ROLLS_PER_MESSAGE,
    SHEET_ENTRIES,
    SHEET_NUMBER,
    SHEETS_PER_TABLE,
)
from assistant.model.names import displayable, fold
from assistant.model.sheet import EVERYWHERE, Advantage, Item, LedgerEntry, Sheet, Trait, Weapon
from assistant.rules.character import ATTRIBUTES, FIGURES, SCORES
from assistant.rules.footing import Footing, Status
from assistant.rules.wounds import LOCATIONS, SKULL_DR

Row = TypeVar("Row")

MEASURES = frozenset({"basic_speed", "basic_lift"})
"""The attributes that may have a fraction."""
LEVELS = frozenset(ATTRIBUTES) - MEASURES
_LATEST_TIME = 2**33


class Rejected(Exception):
    def __init__(
        self,
        cause: Literal["foreign", "old_gcs", "bad_entry", "conflicting_entries", "too_many_entries"],
        part: str = "",
    ) -> None:
        self.reason = BadSheet(cause, displayable(part))


def checked(sheets: Sequence[Sheet]) -> tuple[Sheet, ...]:
    """The same sheets with every text fit to show. Raises Rejected at the first value that cannot be right."""
    if len(sheets) > SHEETS_PER_TABLE:
        raise Rejected("too_many_entries")
    named: dict[str, Sheet] = {}
    for sheet in map(_sheet, sheets):
        if named.setdefault(fold(sheet.name), sheet) is not sheet:
            raise Rejected("conflicting_entries", sheet.name)
    return tuple(named.values())


def within_limit(rows: list[Row]) -> list[Row]:
    if len(rows) > SHEET_ENTRIES:
        raise Rejected("too_many_entries")
    return rows


def in_range(part: str, *numbers: float | None, lowest: int = -SHEET_NUMBER) -> None:
    if not all(number is None or lowest <= number <= SHEET_NUMBER for number in numbers):
        raise Rejected("bad_entry", part)


def _sheet(sheet: Sheet) -> Sheet:
    if len(sheet.traits) + len(sheet.weapons) + len(sheet.advantages) + len(sheet.states) > SHEET_ENTRIES:
        raise Rejected("too_many_entries")
    if len(sheet.items) > ITEMS or len(sheet.ledger) > LEDGER_ENTRIES:
        raise Rejected("too_many_entries")
    in_range(sheet.name, sheet.points, lowest=0)
    for key, value in sheet.attributes.items():
        in_range(key, value, lowest=-SHEET_NUMBER * (key == "sm"))
        if key not in MEASURES and (key not in (*LEVELS, *FIGURES, *SCORES.values()) or value != int(value)):
            raise Rejected("bad_entry", key)
    for location, figures in sheet.armor.items():
        in_range(location, *figures, lowest=-SKULL_DR)
        if location not in (EVERYWHERE, *LOCATIONS) or not 0 < len(figures) <= 2:
            raise Rejected("bad_entry", location)
    in_range(
        sheet.name, sheet.fp_lost, sheet.hp_lost, sheet.load, sheet.load_skills_ignore, sheet.temporary_hp, lowest=0
    )
    return replace(
        sheet,
        name=_name(sheet.name),
        traits=tuple(map(_trait, sheet.traits)),
        weapons=tuple(map(_weapon, sheet.weapons)),
        advantages=tuple(map(_advantage, sheet.advantages)),
        states=tuple(Status(_name(each.key), displayable(each.name), each.mental) for each in sheet.states),
        footing=Footing(),
        items=tuple(map(_item, sheet.items)),
        ledger=tuple(map(_ledger_entry, sheet.ledger)),
        thrust=displayable(sheet.thrust),
        swing=displayable(sheet.swing),
    )


def _item(item: Item) -> Item:
    in_range(item.name, item.weight, lowest=0)
    if not (0 < item.count <= ITEM_COUNT and displayable(item.name)):
        raise Rejected("bad_entry", item.name)
    return replace(item, name=displayable(item.name))


def _ledger_entry(entry: LedgerEntry) -> LedgerEntry:
    in_range(entry.reason, entry.amount)
    if not 0 <= entry.at <= _LATEST_TIME:
        raise Rejected("bad_entry", entry.reason)
    return replace(entry, reason=displayable(entry.reason))


def _trait(trait: Trait) -> Trait:
    in_range(trait.name, trait.level, trait.encumbrance_factor)
    return replace(
        trait,
        name=_name(trait.name),
        key=_name(trait.key),
        specialization=displayable(trait.specialization),
        cost=displayable(trait.cost),
    )


def _advantage(advantage: Advantage) -> Advantage:
    in_range(advantage.name, advantage.level, advantage.self_control)
    return replace(
        advantage, name=_name(advantage.name), key=_name(advantage.key), detail=displayable(advantage.detail)
    )


def _weapon(weapon: Weapon) -> Weapon:
    in_range(weapon.name, weapon.level, weapon.parry, weapon.block, weapon.accuracy, weapon.bulk, *weapon.further)
    in_range(weapon.name, weapon.half_range, weapon.max_range, weapon.rate_of_fire, weapon.recoil, lowest=0)
    texts = {field: displayable(getattr(weapon, field)) for field in ("usage", "damage", "skill", "reach")}
    return replace(weapon, name=_name(weapon.name), further=weapon.further[: ROLLS_PER_MESSAGE - 1], **texts)


def _name(name: str) -> str:
    shown = displayable(name)
    if not fold(shown):
        raise Rejected("bad_entry", name or "name")
    return shown
