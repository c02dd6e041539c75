"""Writes some values into a sheet and keeps the rest."""

from msgspec.structs import replace

from assistant.limits import SHEET_ENTRIES
from assistant.model.names import fold
from assistant.model.notices import Declined
from assistant.model.sheet import Sheet
from assistant.play.exchange import Refusal

_UNSIGNED_IN_D20 = {"hp", "fp", "armor_class", "level"}


def in_system_of(sheet: Sheet, values: Sheet) -> Sheet:
    """Values with no sign read as GURPS, though a d20 sheet has a few too. There "PF" means hit points."""
    if sheet.system == values.system:
        return values
    if sheet.system == "gurps" or {*values.attributes, *(trait.key for trait in values.traits)} - _UNSIGNED_IN_D20:
        raise Refusal(Declined("is_gurps" if sheet.system == "gurps" else "is_d20", sheet.name))
    attributes = {"hp": max(values.attributes.values())} if values.attributes else {}
    return replace(values, system="d20", attributes=attributes, fp_lost=0, hp_lost=values.hp_lost or values.fp_lost)


def merged(sheet: Sheet, values: Sheet) -> Sheet:
    traits = {(trait.key, fold(trait.specialization)): trait for trait in sheet.traits}
    for trait in values.traits:
        earlier = traits.get(place := (trait.key, fold(trait.specialization)))
        traits[place] = replace(earlier, level=trait.level) if earlier else trait
    levels = {fold(trait.name): trait.level for trait in values.traits}
    relevelled = [replace(weapon, level=levels.get(fold(weapon.name), weapon.level)) for weapon in sheet.weapons]
    weapons = {fold(weapon.title): weapon for weapon in values.weapons}
    kept_weapons = [weapon for weapon in relevelled if fold(weapon.title) not in weapons]
    if max(len(traits), len(kept_weapons) + len(weapons)) > SHEET_ENTRIES:
        raise Refusal(Declined("too_many_entries", limit=SHEET_ENTRIES))
    stated = {
        field: getattr(values, field) for field in ("thrust", "swing", "fp_lost", "hp_lost", "load", "temporary_hp")
    }
    return replace(
        sheet,
        attributes=sheet.attributes | values.attributes,
        traits=tuple(traits.values()),
        weapons=(*kept_weapons, *weapons.values()),
        **{field: value for field, value in stated.items() if value},
    )
