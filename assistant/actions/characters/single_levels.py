"""One level of a sheet: telling it, and raising or lowering it by an amount."""

from msgspec.structs import replace

from assistant.actions.characters.finding import changeable_character, discreetly, required_character
from assistant.actions.characters.levels import named_alike, traits_meant, weapons_called
from assistant.actions.dispatch import perform
from assistant.actions.scene import Scene
from assistant.model.character_intents import ShiftLevel, ShowLevel, WriteSheet
from assistant.model.character_results import Declined, Lacking, LevelShown
from assistant.model.names import displayable
from assistant.model.requests import Check
from assistant.model.result import Result
from assistant.model.sheet import Sheet
from assistant.rules.character import value_of
from assistant.rules.limits import SHEET_NUMBER
from assistant.rules.skills import best_default


@perform.register
def _show(intent: ShowLevel, scene: Scene) -> Result:
    character = required_character(intent.who, scene)
    sheet = character.sheet
    if character.owner is None and not scene.runs_table:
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
    return scene.privately(result) if character.owner is None else result


@perform.register
def _shift(intent: ShiftLevel, scene: Scene) -> Result:
    character = changeable_character(intent.who, scene)
    sheet = character.sheet
    values = _excerpt(sheet, intent.name, intent.key)
    attributes = {key: value + intent.change for key, value in values.attributes.items()}
    traits = tuple(replace(trait, level=trait.level + intent.change) for trait in values.traits)
    levels = [*attributes.values(), *(trait.level for trait in traits)]
    if not levels:
        return Lacking("no_trait", displayable(intent.name))
    if len(levels) > 1:
        return discreetly(Lacking("which_trait", choices=tuple(trait.title for trait in traits)), character, scene)
    if levels[0] < 0 and (attributes or sheet.system == "gurps"):
        return Declined("negative")
    if abs(levels[0]) > SHEET_NUMBER:
        return Declined("large_level", limit=SHEET_NUMBER)
    return perform(WriteSheet(replace(values, attributes=attributes, traits=traits)), scene)


def _excerpt(sheet: Sheet, name: str, key: str) -> Sheet:
    if (value := value_of(key, sheet.attributes)) is not None:
        return Sheet(sheet.name, sheet.system, {key: value})
    return Sheet(sheet.name, sheet.system, traits=tuple(traits_meant(sheet, name, key)))
