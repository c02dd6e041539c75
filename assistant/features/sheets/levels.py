"""One level of a sheet: telling it, and raising or lowering it by an amount."""

from msgspec.structs import replace

from assistant.features.sheets.values import LevelShown, ShiftLevel, ShowLevel, WriteSheet
from assistant.limits import SHEET_NUMBER
from assistant.model.names import displayable
from assistant.model.notices import Declined, Lacking
from assistant.model.requests import Check
from assistant.model.result import Result
from assistant.model.sheet import Sheet
from assistant.play.exchange import Exchange
from assistant.play.finding import changeable_character, discreetly, required_character
from assistant.play.game import Action
from assistant.play.levels import named_alike, traits_meant, weapons_called
from assistant.rules.character import value_of
from assistant.rules.skills import best_default


def _show(intent: ShowLevel, exchange: Exchange) -> Result:
    character = required_character(intent.who, exchange)
    sheet = character.sheet
    if character.owner is None and not exchange.runs_table:
        return Declined("npc_hidden", sheet.name)
    values = _excerpt(sheet, intent.name, intent.key)
    if not (values.attributes or values.traits):
        weapons = weapons_called(sheet, intent.name, intent.key)
        values = replace(values, traits=tuple(named_alike(sheet, intent.name)), weapons=tuple(weapons))
    result: Result
    if values.attributes or values.traits or values.weapons:
        result = LevelShown(values)
    elif sheet.system == "gurps" and (default := best_default(intent.key, sheet.attributes)):
        level, attribute, penalty = default
        result = LevelShown(
            values, Check(intent.name, intent.key, level, default_from=attribute, default_penalty=penalty)
        )
    else:
        result = Lacking("no_trait", displayable(intent.name))
    return exchange.privately(result) if character.owner is None else result


def _shift(intent: ShiftLevel, exchange: Exchange) -> Result:
    character = changeable_character(intent.who, exchange)
    sheet = character.sheet
    values = _excerpt(sheet, intent.name, intent.key)
    attributes = {key: value + intent.change for key, value in values.attributes.items()}
    traits = tuple(replace(trait, level=trait.level + intent.change) for trait in values.traits)
    levels = [*attributes.values(), *(trait.level for trait in traits)]
    if not levels:
        return Lacking("no_trait", displayable(intent.name))
    if len(levels) > 1:
        return discreetly(Lacking("which_trait", choices=tuple(trait.title for trait in traits)), character, exchange)
    if levels[0] < 0 and (attributes or sheet.system == "gurps"):
        return Declined("negative")
    if abs(levels[0]) > SHEET_NUMBER:
        return Declined("large_level", limit=SHEET_NUMBER)
    return exchange.perform(WriteSheet(replace(values, attributes=attributes, traits=traits)))


def _excerpt(sheet: Sheet, name: str, key: str) -> Sheet:
    if (value := value_of(key, sheet.attributes)) is not None:
        return Sheet(sheet.name, sheet.system, {key: value})
    return Sheet(sheet.name, sheet.system, traits=tuple(traits_meant(sheet, name, key)))


ACTIONS: dict[type, Action] = {ShowLevel: _show, ShiftLevel: _shift}
