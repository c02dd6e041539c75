"""The answer to a blow: a defense, none, or whatever was asked for beforehand."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from assistant.features.combat.arms import fitting_skills, is_fencing
from assistant.features.combat.damage import deal_ahead
from assistant.features.combat.fighters import fight_at, first_due, is_overruled, playable
from assistant.features.combat.results import DefenseResult, ManeuverTaken, Objected
from assistant.features.combat.values import Defense, PassUp
from assistant.language.arms import skill_for
from assistant.model.names import fold
from assistant.model.requests import Check, Modifier, Request, SuccessRoll
from assistant.model.result import HouseRules, Missing, Path, Result
from assistant.model.rolls import GameResult
from assistant.model.sheet import Sheet, Weapon
from assistant.model.table_state import Character
from assistant.play.completion import Completion
from assistant.play.conditioning import with_conditions
from assistant.play.exchange import Exchange, Refusal
from assistant.play.fight import Fight, with_states, without
from assistant.play.finding import is_concealed, may_change
from assistant.play.game import Action
from assistant.play.levels import means_of_defense, split_name, weapons_called
from assistant.play.prompts import defenses_of, tell_new_states
from assistant.play.rolling import roll_ahead
from assistant.rules import defenses
from assistant.rules.dice_source import DiceSource
from assistant.rules.footing import Blow, Due, Footing, Status
from assistant.rules.success import roll_against


def take_over(request: Request, exchange: Exchange) -> Request | None:
    if type(request) is not SuccessRoll or not request.check.is_defense:
        return None
    found = _blow_for(request.check.who, Fight(exchange))
    if found is None or not may_change(found[0], exchange):
        return None
    return Defense(replace(request.check, name="", notes=()), weapon=split_name(request.check.name)[1])


def _blow_for(who: str, fight: Fight) -> tuple[Character, Due] | None:
    """Also one that allows no defense, so that the reason can be given."""
    with suppress(Refusal):
        if found := first_due(who, fight, "defense"):
            return found
        found = first_due(who, fight, "defense", "damage")
        return found if found and found[1].blow and found[1].blow.no_defense else None
    return None


def complete(defense: Defense, completion: Completion, path: Path) -> Request:
    if defense.roller:
        return defense
    exchange = completion.exchange
    fight = fight_at(exchange)
    if (found := _blow_for(defense.check.who, fight)) is None:
        raise Refusal(Objected("no_blow"))
    defense = replace(defense, is_overruled=is_overruled(defense, exchange))
    return _filled(defense, playable(found[0], exchange), found[1], completion, path)


def _filled(defense: Defense, defender: Character, due: Due, completion: Completion, path: Path) -> Defense:
    assert due.blow is not None
    sheet, key, blow = defender.sheet, defense.check.key, due.blow
    footing = Fight(completion.exchange).footing(defender)
    weapon = _parrying_with(defense.weapon, sheet, footing) if key == "parry" else Weapon("")
    objection = defenses.objection(key, blow, footing)
    objection = objection or "unbalanced" * (weapon.parry_kind == "U" and fold(footing.swung) == fold(weapon.name))
    objection = objection or defenses.objection_to_retreat(blow, footing, sheet.state_keys) * defense.retreats
    if objection and not defense.is_overruled:
        raise Refusal(Objected(objection, sheet.name))
    check = replace(defense.check, who=sheet.name)
    if check.level is None:
        named = replace(check, name=f"({_as_a_means(weapon, sheet)})" if weapon.name else "")
        check = replace(completion.level(named, defender, (*path, "check")), name="")
        check = _without_the_shield(check, sheet) if blow.kind == "bullet" else check
    if check.level is None:
        raise Refusal(Missing((*path, "check", "level"), key, sheet.name))
    stated = {each.rule for each in check.modifiers}
    terms: Any = _terms(defense, sheet, weapon, blow, footing).items()
    added = tuple(Modifier(value, rule=rule) for rule, value in terms if value and rule not in stated)
    check = with_conditions(replace(check, modifiers=(*added, *check.modifiers)), completion.conditions)
    concealed = is_concealed(defender, completion.exchange)
    return replace(defense, check=check, weapon=weapon.name, hits=blow.hits, roller=defender.id, concealed=concealed)


def _parrying_with(name: str, sheet: Sheet, footing: Footing) -> Weapon:
    """With none named, the best one that is ready."""
    if name:
        return next(iter(weapons_called(sheet, name, fold(name))), Weapon(name))
    means = sorted(means_of_defense(sheet, "parry"), key=lambda each: (each.is_stated, each.level), reverse=True)
    weapons = [next((w for w in sheet.weapons if w.name == each.name), Weapon(each.name)) for each in means]
    ready = [each for each in weapons if each.parry_kind != "U" or fold(each.name) != fold(footing.swung)]
    return (*ready, *weapons, Weapon(""))[0]


def _as_a_means(weapon: Weapon, sheet: Sheet) -> str:
    """A Bastone ferrato parries by the skill Bastone."""
    is_listed = any(each.name == weapon.name for each in means_of_defense(sheet, "parry"))
    skills = [] if is_listed else fitting_skills(sheet, weapon)
    return skills[0].name if len(skills) == 1 else weapon.name


def _without_the_shield(check: Check, sheet: Sheet) -> Check:
    others = tuple(each for each in check.modifiers if each.rule != "db")
    is_inside = len(others) == len(check.modifiers) and sheet.counts_db and sheet.figure("db")
    return replace(check, modifiers=(*others, Modifier(-sheet.figure("db"), rule="db")) if is_inside else others)


def _terms(defense: Defense, sheet: Sheet, weapon: Weapon, blow: Blow, footing: Footing) -> dict[str, int]:
    key, fences = defense.check.key, is_fencing(sheet, weapon)
    return {
        "retreat": defenses.retreat_bonus(key, skill_for(sheet, weapon), fences) * defense.retreats,
        "drop": defenses.DODGE_AND_DROP * (defense.drops and blow.kind != "melee" and not sheet.is_("prone")),
        "all_out_defense": defenses.ALL_OUT_DEFENSE * (footing.guard == key),
        "further_parry": defenses.further_parry(footing.parries.count(fold(weapon.name)) * (key == "parry"), fences),
        "stunned": defenses.STUNNED * sheet.is_("stunned"),
        "posture": min((defenses.POSTURE_IN_DEFENSE.get(each, 0) for each in sheet.state_keys), default=0),
        "deceptive": -blow.deceptive,
        "feint": -blow.feint,
    }


def resolve(defense: Defense, dice: DiceSource, house: HouseRules) -> GameResult:
    check = defense.check
    return DefenseResult(check, roll_against(check.effective, dice, defense=True, thrown=check.thrown), defense)


def enter(request: Request, result: GameResult, exchange: Exchange) -> list[Result]:
    if not isinstance(result, DefenseResult):
        return []
    fight, defense, key = Fight(exchange), result.request, result.check.key
    defender = fight.character(defense.roller)
    found = defender and _blow_for(defender.sheet.name, fight)
    if not (defender and found and (blow := found[1].blow)):
        return []
    due, footing = found[1], fight.footing(defender)
    _follows(due, exchange)
    may_try_again = footing.guard == "double" and not blow.tried
    blow = replace(blow, hits=result.hits_left, tried=key, no_defense="")
    may_try_again &= any(not defenses.objection(other, blow, footing) for other in defenses_of(defender.sheet))
    left = [fight.due(Due("defense" if may_try_again else "damage", blow=blow))] * bool(blow.hits)
    footing = replace(
        without(footing, due, *left),
        aim=None,
        parries=footing.parries + (fold(defense.weapon),) * (key == "parry"),
        blocked=footing.blocked or key == "block",
        retreated_from=blow.attacker if defense.retreats else footing.retreated_from,
    )
    sheet, footing = (
        with_states(defender.sheet, footing, [Status("prone")]) if defense.drops else (defender.sheet, footing)
    )
    fight.keep(defender, footing, sheet)
    tell_new_states(defender.sheet, sheet, exchange)
    exchange.touch(defender.id)
    answer_ahead(defender.id, exchange)
    return []


def _follows(due: Due, exchange: Exchange) -> None:
    if due.step != exchange.undo_step:
        exchange.follows = exchange.follows or due.step


def _pass_up(intent: PassUp, exchange: Exchange) -> Result:
    fight = fight_at(exchange)
    if (found := first_due(intent.who, fight, "defense")) is None:
        return Objected("no_blow")
    defender, due = playable(found[0], exchange), found[1]
    exchange.follows = due.step
    fight.keep(defender, without(fight.footing(defender), due, fight.due(replace(due, kind="damage"))))
    exchange.share()
    exchange.touch(defender.id)
    answer_ahead(defender.id, exchange)
    return ManeuverTaken("undefended", defender.sheet.name)


def answer_ahead(number: int, exchange: Exchange) -> None:
    """Makes the next roll on that character that was asked for beforehand, which goes on to any after it."""
    fight = Fight(exchange)
    character = fight.character(number)
    if character is None:
        return None
    footing = fight.footing(character)
    for due in footing.dues:
        if due.kind == "damage" and deal_ahead(character, due, fight):
            return answer_ahead(number, exchange)
    first = next((due for due in footing.dues if due.kind == "defense"), None)
    if first and footing.standing_order:
        with suppress(Refusal):  # Then the choice is the player's.
            defense = _filled(Defense(Check(key=footing.standing_order)), character, first, Completion(exchange), ())
            roll_ahead(defense, character.player or exchange.gm_id, exchange)
    return None


ACTIONS: dict[type, Action] = {PassUp: _pass_up}
