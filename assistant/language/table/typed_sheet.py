"""Makes a sheet of typed entries, telling levels from d20 bonuses."""

from collections.abc import Sequence
from typing import Literal

from assistant.features.sheets.validity import LEVELS, MEASURES, Rejected, in_range
from assistant.language.table.lists import Entry, key_of
from assistant.model.names import displayable, fold
from assistant.model.sheet import Sheet, System, Trait, Weapon

_LOWEST_HYPHENATED_LEVEL = 7
_ABILITY_SCORES = frozenset({"st", "dx", "ht", "iq", "wisdom", "charisma"})
_ONLY_IN_D20 = frozenset({"fortitude", "reflex", "initiative", "wisdom", "armor_class"})
_NEVER_A_BONUS = frozenset({"hp", "fp", "pool", "load", "armor_class", "level"}) | MEASURES


def typed_sheet(name: str, entries: Sequence[Entry], *, said_d20: bool = False) -> Sheet:
    """Raises Rejected, naming the entry, rather than guess."""
    keyed = [(key_of(entry.name), entry) for entry in entries]
    system: System = "d20" if said_d20 or _is_d20(keyed) else "gurps"
    sheet = _Draft(system)
    for key, entry in keyed:
        sheet.add(key, entry)
    return Sheet(
        displayable(name),
        system,
        sheet.attributes,
        tuple(sheet.traits.values()),
        tuple(sheet.weapons),
        sheet.damage.get("thrust", ""),
        sheet.damage.get("swing", ""),
        sheet.lost.get("fp", 0),
        sheet.lost.get("hp", 0),
        sheet.attributes.pop("load", 0),
    )


def _is_bonus(entry: Entry) -> bool:
    """A dash only separates in "FO - 11" and "Broadsword-15"."""
    if entry.sign < 0:
        return not entry.spaced and (entry.number or 0) < _LOWEST_HYPHENATED_LEVEL
    return entry.sign > 0


def _is_d20(keyed: Sequence[tuple[str, Entry]]) -> bool:
    levels = {key for key, entry in keyed if entry.number is not None and not _is_bonus(entry)} - _NEVER_A_BONUS
    if not levels:
        return any(_is_bonus(entry) or key == "armor_class" for key, entry in keyed)
    return levels <= _ABILITY_SCORES and any(key in _ONLY_IN_D20 for key, _ in keyed)


class _Draft:
    def __init__(self, system: System) -> None:
        self.attributes: dict[str, float] = {}
        self.traits: dict[tuple[str, str], Trait] = {}
        self.weapons: list[Weapon] = []
        self.damage: dict[str, str] = {}
        self.lost: dict[str, int] = {}
        self._is_d20 = system == "d20"

    def add(self, key: str, entry: Entry) -> None:
        if key == "pool":
            key = "hp" if self._is_d20 else "fp"
        in_range(entry.typed, entry.number, entry.out_of)
        is_whole = entry.number is None or entry.number == int(entry.number) or key in MEASURES or key == "load"
        is_out_of_place = (entry.out_of is not None and key not in ("hp", "fp")) or (
            _is_bonus(entry) and (not self._is_d20 or key in _NEVER_A_BONUS)
        )
        if not is_whole or is_out_of_place or (entry.number is None and not entry.dice):
            raise Rejected("bad_entry", entry.typed)
        if entry.dice and key in ("thrust", "swing"):
            self.damage[key] = displayable(entry.dice)
        elif entry.dice:
            level = None if entry.signed is None else int(entry.signed if self._is_d20 else abs(entry.signed))
            self.weapons.append(Weapon(displayable(entry.name), level=level, damage=displayable(entry.dice)))
        if entry.number is None:
            return
        if key in MEASURES or key in ("hp", "fp", "load", "basic_move") or (key in LEVELS and not self._is_d20):
            self._add_attribute(key, entry, entry.number)
        else:
            self._add_trait(key, entry, int(entry.number))

    def _add_attribute(self, key: str, entry: Entry, value: float) -> None:
        if entry.out_of is not None:
            if entry.out_of < value or entry.out_of != int(entry.out_of):
                raise Rejected("bad_entry", entry.typed)
            self.lost[key], value = int(entry.out_of - value), entry.out_of
        if self.attributes.setdefault(key, value) != value:
            raise Rejected("conflicting_entries", entry.typed)

    def _add_trait(self, key: str, entry: Entry, number: int) -> None:
        kind: Literal["skill", "bonus"] = "bonus" if self._is_d20 and key not in _NEVER_A_BONUS else "skill"
        if kind == "bonus" and entry.sign:
            number *= entry.sign
        elif kind == "bonus" and key in _ABILITY_SCORES:
            number = (number - 10) // 2
        trait = Trait(displayable(entry.name), key, number, displayable(entry.specialization), kind)
        if self.traits.setdefault((key, fold(entry.specialization)), trait).level != number:
            raise Rejected("conflicting_entries", entry.typed)
