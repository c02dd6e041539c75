"""Writes some values into a sheet and keeps the rest."""

from msgspec.structs import asdict, replace

from assistant.limits import ITEMS, SHEET_ENTRIES
from assistant.model.names import fold
from assistant.model.notices import Declined
from assistant.model.sheet import EVERYWHERE, OLD_ARMOR_KEYS, Sheet, Weapon
from assistant.play.exchange import Refusal
from assistant.rules.wounds import harm_of

_UNSIGNED_IN_D20 = {"hp", "fp", "armor_class", "level"}
_STATED = ("thrust", "swing", "fp_lost", "hp_lost", "load", "temporary_hp", "counts_db")
_OF_PLAY = ("fp_lost", "hp_lost", "temporary_hp", "states", "bandaged", "footing", "points", "ledger")


def in_system_of(sheet: Sheet, values: Sheet) -> Sheet:
    """Values with no sign read as GURPS, though a d20 sheet has a few too. There "PF" means hit points."""
    if sheet.system == values.system or not (values.attributes or values.traits):
        return replace(values, system=sheet.system)
    if sheet.system == "gurps" or {*values.attributes, *(trait.key for trait in values.traits)} - _UNSIGNED_IN_D20:
        raise Refusal(Declined("is_gurps" if sheet.system == "gurps" else "is_d20", sheet.name))
    attributes = {"hp": max(values.attributes.values())} if values.attributes else {}
    return replace(values, system="d20", attributes=attributes, fp_lost=0, hp_lost=values.hp_lost or values.fp_lost)


def merged(sheet: Sheet, values: Sheet) -> Sheet:
    traits = {(trait.key, fold(trait.specialization)): trait for trait in sheet.traits}
    for trait in values.traits:
        earlier = traits.get(place := (trait.key, fold(trait.specialization)), trait)
        kind = trait.kind if trait.kind == "spell" else earlier.kind
        traits[place] = replace(earlier, level=trait.level, kind=kind, cost=trait.cost or earlier.cost)
    weapons = _merged_weapons(sheet, values)
    advantages = {fold(each.title): each for each in (*sheet.advantages, *values.advantages)}
    if len(traits) + len(weapons) + len(advantages) > SHEET_ENTRIES:
        raise Refusal(Declined("too_many_entries", limit=SHEET_ENTRIES))
    earlier_armor = (
        {EVERYWHERE: sheet.armor_on("torso")} if any(each.key in OLD_ARMOR_KEYS for each in sheet.traits) else {}
    )
    held = {fold(each.name) for each in sheet.items}
    stated = {field: getattr(values, field) for field in _STATED}
    return replace(
        sheet,
        attributes=sheet.attributes | values.attributes,
        traits=tuple(each for each in traits.values() if not (values.armor and each.key in OLD_ARMOR_KEYS)),
        weapons=weapons,
        items=(*sheet.items, *(each for each in values.items if fold(each.name) not in held))[:ITEMS],
        advantages=tuple(advantages.values()),
        callings=tuple(dict.fromkeys((*sheet.callings, *values.callings))),
        armor=values.armor
        if EVERYWHERE in values.armor
        else (values.armor and earlier_armor) | sheet.armor | values.armor,
        **{field: value for field, value in stated.items() if value},
    )


def _merged_weapons(sheet: Sheet, values: Sheet) -> tuple[Weapon, ...]:
    """A weapon keeps the figures that are not given again. One given with no use stands for all its uses."""
    levels = {fold(trait.name): trait.level for trait in values.traits}
    weapons = [replace(weapon, level=levels.get(fold(weapon.name), weapon.level)) for weapon in sheet.weapons]
    for given in values.weapons:
        figures = {
            field: value for field, value in asdict(given).items() if value not in (None, "", ()) and value is not False
        }
        places = [at for at, each in enumerate(weapons) if fold(each.title) == fold(given.title)] or [
            at for at, each in enumerate(sheet.weapons) if not given.usage and fold(each.name) == fold(given.name)
        ]
        alike = [at for at in places if harm_of(weapons[at].damage) == harm_of(given.damage)]
        for at in (alike or places)[:1] if given.damage else places:
            kind = f" {harm_of(weapons[at].damage)}" if given.damage and not harm_of(given.damage) else ""
            damage = f"{given.damage}{kind}".strip() or weapons[at].damage
            weapons[at] = replace(weapons[at], **figures | {"name": weapons[at].name, "damage": damage})
        weapons += [] if places else [given]
    return tuple(weapons)


def updated(sheet: Sheet, imported: Sheet) -> Sheet:
    """The file's values, with what has happened at the table."""
    listed = {fold(item.name) for item in imported.items}
    gained = [item for item in sheet.items if not item.is_imported and fold(item.name) not in listed]
    items = (*imported.items[: max(0, ITEMS - len(gained))], *gained)
    load = round(imported.load + sum(item.kilograms for item in gained), 3)
    return replace(imported, items=items, load=load, **{field: getattr(sheet, field) for field in _OF_PLAY})
