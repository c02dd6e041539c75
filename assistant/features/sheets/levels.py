"""One level of a sheet: telling it, and raising or lowering it by an amount."""

from msgspec.structs import replace

from assistant.features.sheets.values import LevelShown, SetTechLevel, ShiftLevel, ShowLevel, TechLevelSet, WriteSheet
from assistant.limits import SHEET_NUMBER
from assistant.model.names import displayable, fold
from assistant.model.notices import Declined, Lacking
from assistant.model.papers import Paper, Setting
from assistant.model.requests import Check, net
from assistant.model.result import Result
from assistant.model.sheet import EVERYWHERE, Sheet
from assistant.play.exchange import Exchange
from assistant.play.finding import changeable_character, discreetly, required_character
from assistant.play.game import Action
from assistant.play.levels import level_on, named_alike, traits_meant, weapons_called
from assistant.play.undo import save, save_paper
from assistant.rules.character import value_of
from assistant.rules.d20 import ABILITY_OF, PASSIVE_BASE
from assistant.rules.skills import best_default
from assistant.rules.terms import DEFENSES
from assistant.storage import characters, papers


def _show(intent: ShowLevel, exchange: Exchange) -> Result:
    character = required_character(intent.who, exchange)
    sheet = character.sheet
    if character.owner is None and not exchange.runs_table:
        return Declined("npc_hidden", sheet.name)
    values = _excerpt(sheet, intent.name, intent.key)
    if intent.key == "dr":
        values = Sheet(sheet.name, armor=sheet.armor or {EVERYWHERE: sheet.armor_on("torso")})
    elif not values.attributes:
        weapons = tuple(weapons_called(sheet, intent.name, intent.key))
        advantages = tuple(each for each in sheet.advantages if fold(each.name) == fold(intent.name))
        traits = values.traits or tuple(named_alike(sheet, intent.name))
        is_told = bool(intent.key and values.traits) and not any(each.reach or each.is_ranged for each in weapons)
        values = replace(values, traits=traits, weapons=() if is_told else weapons, advantages=advantages)
    if intent.key in DEFENSES and sheet.system == "gurps" and (defense := level_on(sheet, "", intent.key)):
        values = Sheet(sheet.name, attributes={intent.key: defense.level + net(defense.penalties)})
    if sheet.system == "d20" and values == Sheet(sheet.name, "d20"):
        values = replace(values, traits=tuple(traits_meant(sheet, "", ABILITY_OF.get(intent.key, "-"))))
    result: Result
    if values != Sheet(sheet.name, sheet.system):
        is_passive = intent.is_passive and sheet.system == "d20" and values.traits
        result = LevelShown(values, passive=PASSIVE_BASE + values.traits[0].level if is_passive else None)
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


def _set_tech_level(intent: SetTechLevel, exchange: Exchange) -> Result:
    exchange.require_gm()
    party = [each for each in characters.party(exchange.db, exchange.table_id) if each.sheet.system == "gurps"]
    before = papers.single(exchange.db, exchange.table_id, Setting)
    save_paper(exchange, Paper(before), Paper(replace(before, tech_level=intent.level)))
    sheets = [replace(each.sheet, attributes=each.sheet.attributes | {"tl": intent.level}) for each in party]
    save(exchange, *((each, replace(each, sheet=sheet)) for each, sheet in zip(party, sheets, strict=True)))
    exchange.share()
    return TechLevelSet(intent.level, tuple(sheet.name for sheet in sheets))


def _excerpt(sheet: Sheet, name: str, key: str) -> Sheet:
    value = sheet.attributes.get(key, 0) if key in ("sm", "db") else value_of(key, sheet.attributes)
    if value is not None and (sheet.system == "gurps" or key in sheet.attributes):
        return Sheet(sheet.name, sheet.system, {key: value})
    return Sheet(sheet.name, sheet.system, traits=tuple(traits_meant(sheet, name, key)))


ACTIONS: dict[type, Action] = {ShowLevel: _show, ShiftLevel: _shift, SetTechLevel: _set_tech_level}
