"""Offers that follow a roll and save typing next time."""

from typing import Any

from msgspec.structs import replace

from assistant.features.contests.values import Contest
from assistant.features.feats.completion import BODY_ATTRIBUTES
from assistant.features.sheets.merging import merged
from assistant.features.sheets.values import DamageOffered, LevelKept, LevelOffered, RememberLevel
from assistant.model.names import fold
from assistant.model.requests import Body, Check, D20Check, Request
from assistant.model.result import Path, Result
from assistant.model.rolls import GameResult, SuccessResult
from assistant.model.sheet import Sheet, Trait, Weapon
from assistant.model.table_state import Character
from assistant.play.exchange import Exchange
from assistant.play.finding import find_character, is_concealed, may_change
from assistant.play.levels import named_alike, traits_called, weapons_called
from assistant.play.undo import save
from assistant.rules.character import ATTRIBUTES, damage_dice, value_of
from assistant.storage import characters
from assistant.storage.questions import Pending


def damage_offer(request: Request, result: GameResult, exchange: Exchange) -> list[Result]:
    if isinstance(result, SuccessResult) and result.who and result.succeeded and not request.keeps_books:
        return _damage_offer(result.check, exchange)
    return []


def level_offer(request: Request, result: GameResult, exchange: Exchange) -> list[Result]:
    if exchange.supplied is None or exchange.incoming.anonymous:
        return []
    return _level_offer(request, exchange.supplied[0], exchange)


def take_up(pending: Pending, exchange: Exchange) -> Result:
    return exchange.perform(RememberLevel())


def _damage_offer(check: Check, exchange: Exchange) -> list[Result]:
    character = None if check.is_defense or check.key in ATTRIBUTES else find_character(check.who, exchange)
    if character is None or is_concealed(character, exchange):
        return []
    weapons = weapons_called(character.sheet, check.name, check.key)
    # Throwing, the skill, is not an attack with a Throwing Knife.
    rollable = tuple(weapon for weapon in weapons if damage_dice(weapon.damage) and check.key != "throwing")
    return [DamageOffered(rollable)] if rollable else []


def _level_offer(request: Request, path: Path, exchange: Exchange) -> list[Result]:
    holders: list[Any] = [request]
    for step in path[:-1]:
        holder = holders[-1]
        # A check has become a d20 check since the question was asked, and has no "check" inside it.
        holders.append(holder[step] if isinstance(step, int) else getattr(holder, step, holder))
    holder = holders[-1]
    who = getattr(holder, "who", "")
    character = find_character(who, exchange)
    someone_else = who or "helpers" in path or (path[-2:-1] != (0,) and any(isinstance(h, Contest) for h in holders))
    if someone_else and not (who and character and may_change(character, exchange)):
        return []
    is_an_attack = request.keeps_books and isinstance(holder, Check) and path[-1] == "level"
    if character and is_an_attack and any(_lacks_level(each, holder) for each in character.sheet.weapons):
        return _keep_weapon_level(holder, character, exchange)
    values = _values(holders, str(path[-1]), character.sheet.name if character else "")
    if values is None or (character and not _is_news(values, character.sheet)):
        return []
    if character and character.owner is None:  # An offer would show the group the NPC's number.
        save(exchange, (character, replace(character, sheet=merged(character.sheet, values))))
        return []
    characters.offer_level(exchange.db, exchange.table_id, exchange.person_id, values, exchange.now)
    return [LevelOffered(values)]


def _lacks_level(weapon: Weapon, check: Check) -> bool:
    return weapon.level is None and fold(weapon.name) == fold(check.name)


def _keep_weapon_level(check: Check, character: Character, exchange: Exchange) -> list[Result]:
    """Unasked, since a fight would ask for it again at every blow."""
    sheet = character.sheet
    weapons = tuple(replace(each, level=check.level) if _lacks_level(each, check) else each for each in sheet.weapons)
    save(exchange, (character, replace(character, sheet=replace(sheet, weapons=weapons))))
    return [] if is_concealed(character, exchange) else [LevelKept(check.name, check.level or 0)]


def _is_news(values: Sheet, sheet: Sheet) -> bool:
    """An answer that picked among the sheet's own levels adds nothing to it."""
    known = (
        traits_called(sheet, fold(trait.name), trait.key)
        or weapons_called(sheet, trait.name)
        or named_alike(sheet, trait.name)
        for trait in values.traits
    )
    has_attribute = any(value_of(key, sheet.attributes) is not None for key in values.attributes)
    return sheet.system == values.system and not has_attribute and not any(known)


def _values(holders: list[Any], field: str, name: str) -> Sheet | None:
    match holders[-1]:
        case Check(level=int(level), key=key) if key in ATTRIBUTES:
            return Sheet(name, attributes={key: level})
        case Check(level=int(level), key=key, name=written) if key:
            skill, _, specialization = written.partition("(")
            return Sheet(name, traits=(Trait(skill.strip() or key, key, level, specialization.strip(") ")),))
        case D20Check(modifiers=(bonus, *_), key=key, name=written) if key and field == "modifiers":
            return Sheet(name, "d20", traits=(Trait(written or key, key, bonus.value, kind="bonus"),))
        case Body() as body if field in BODY_ATTRIBUTES:
            return Sheet(name, attributes={BODY_ATTRIBUTES[field]: getattr(body, field)})
        case Body(skill=int(level)) if field == "skill" and (key := getattr(holders[-2], "skill_key", "")):
            return Sheet(name, traits=(Trait(key, key, level),))
    return None
