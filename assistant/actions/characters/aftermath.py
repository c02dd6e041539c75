"""What follows a played request: its cost to the sheet, and offers that save typing next time."""

from typing import Any

from msgspec.structs import replace

from assistant.actions.characters.conditioning import resembled_by
from assistant.actions.characters.feats import BODY_ATTRIBUTES, FEAT_SKILLS
from assistant.actions.characters.finding import find_character, is_concealed, may_change
from assistant.actions.characters.levels import named_alike, traits_called, weapons_called
from assistant.actions.characters.pools import change_pools
from assistant.actions.scene import Scene
from assistant.model.character_results import ConditionHinted, DamageOffered, LevelOffered
from assistant.model.game_results.feats import LastingResult
from assistant.model.game_results.rolls import D20Roll, GameResult, SeveralResults, SuccessResult
from assistant.model.names import fold
from assistant.model.requests import Body, Check, Contest, D20Check, Request
from assistant.model.result import Path, Result
from assistant.model.sheet import Sheet, Trait
from assistant.rules.character import ATTRIBUTES, Pool, damage_dice, value_of
from assistant.table import characters, conditions


def after_play(request: Request, result: Result, scene: Scene) -> list[Result]:
    if not isinstance(result, GameResult):
        return []
    following = _charges(result, scene) if result.fp_lost or result.hp_lost else []
    if isinstance(result, SuccessResult) and result.who and result.succeeded:
        following += _damage_offer(result.check, scene)
    if isinstance(result, SuccessResult | D20Roll):
        following += _condition_hint(result.check if isinstance(result, SuccessResult) else result.request, scene)
    if scene.supplied is not None and not scene.incoming.anonymous:
        following += _level_offer(request, scene.supplied[0], scene)
    return following


def _charges(result: GameResult, scene: Scene) -> list[Result]:
    charges: list[Result] = []
    for played in result.played if isinstance(result, SeveralResults) else [result]:
        character = find_character(played.who, scene)
        if character and may_change(character, scene):
            state = character.sheet.state
            fp_lost, hp_lost = played.fp_lost if state.fp else 0, played.hp_lost if state.hp else 0
            if fp_lost or hp_lost:
                told = isinstance(played, LastingResult) and state.fp == Pool(played.stamina.fp, played.stamina.max_fp)
                charges.append(replace(change_pools(character, -fp_lost, -hp_lost, scene), fp_told=told))
    return charges


def _condition_hint(check: Check | D20Check, scene: Scene) -> list[Result]:
    if not check.notes:
        return []
    applied = {modifier.reason for modifier in check.modifiers}
    unapplied = [each for each in conditions.every(scene.db, scene.table_id) if each.name not in applied]
    resembling = resembled_by(check.notes, unapplied)
    return [ConditionHinted(resembling)] if resembling else []


def _damage_offer(check: Check, scene: Scene) -> list[Result]:
    character = None if check.is_defense or check.key in ATTRIBUTES else find_character(check.who, scene)
    if character is None or is_concealed(character, scene):
        return []
    weapons = weapons_called(character.sheet, check.name, check.key)
    # Throwing, the skill, is not an attack with a Throwing Knife.
    rollable = tuple(weapon for weapon in weapons if damage_dice(weapon.damage) and check.key != "throwing")
    return [DamageOffered(rollable)] if rollable else []


def _level_offer(request: Request, path: Path, scene: Scene) -> list[Result]:
    holders: list[Any] = [request]
    for step in path[:-1]:
        holder = holders[-1]
        # A check has become a d20 check since the question was asked, and has no "check" inside it.
        holders.append(holder[step] if isinstance(step, int) else getattr(holder, step, holder))
    holder = holders[-1]
    who = getattr(holder, "who", "")
    character = find_character(who, scene)
    someone_else = who or "helpers" in path or (path[-2:-1] != (0,) and any(isinstance(h, Contest) for h in holders))
    if someone_else and not (who and character and may_change(character, scene)):
        return []
    values = _values(holders, str(path[-1]), character.sheet.name if character else "")
    if values is None or (character and not _is_news(values, character.sheet)):
        return []
    characters.offer_level(scene.db, scene.table_id, scene.person_id, values, scene.now)
    return [LevelOffered(values)]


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
        case Body(skill=int(level)) if field == "skill" and (key := FEAT_SKILLS.get(type(holders[-2]), "")):
            return Sheet(name, traits=(Trait(key, key, level),))
    return None
