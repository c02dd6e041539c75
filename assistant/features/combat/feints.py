"""A feint: a quick contest that weakens the foe's next defense."""

from msgspec.structs import replace

from assistant.features.combat.arms import Wish, weapon_check, weapon_for
from assistant.features.combat.attacks import filled_check
from assistant.features.combat.fighters import actor, fight_at, foe_of, is_overruled, require_able
from assistant.features.combat.results import FeintResult, Objected
from assistant.features.combat.values import Feint
from assistant.features.turns.actions import take_turn
from assistant.language.arms import is_ranged
from assistant.model.requests import Check, Modifier, Request
from assistant.model.result import HouseRules, Path, Result
from assistant.model.rolls import GameResult
from assistant.model.sheet import Sheet
from assistant.play.completion import Completion
from assistant.play.exchange import Exchange, Refusal
from assistant.play.fight import Fight
from assistant.play.finding import is_concealed
from assistant.rules.character import level_of
from assistant.rules.dice_source import DiceSource
from assistant.rules.footing import Focus
from assistant.rules.skills import DEFENSE_SKILLS
from assistant.rules.success import roll_against


def complete(feint: Feint, completion: Completion, path: Path) -> Request:
    if feint.target:
        return feint
    exchange = completion.exchange
    fight = fight_at(exchange)
    feinter = actor(feint.check.who, fight)
    require_able(feinter, is_overruled(feint, exchange))
    foe, footing = foe_of(feinter, feint.foe, fight), fight.footing_to_act(feinter)
    theirs = _best_guard(foe.sheet)
    if theirs is None or feinter.sheet.system == "d20":
        raise Refusal(Objected("no_feint", foe.sheet.name))
    weapon = weapon_for(Wish(feint.check, "melee"), feinter, footing.weapon, exchange)
    check = weapon_check(feint.check, weapon, feinter.sheet)
    check = replace(
        check, modifiers=(*check.modifiers, *[Modifier(-footing.shock, rule="shock")] * bool(footing.shock))
    )
    return replace(
        feint,
        check=filled_check(check, feinter, completion, path),
        foe=foe.sheet.name,
        roller=feinter.id,
        target=foe.id,
        theirs=theirs,
        concealed=is_concealed(feinter, exchange),
        hides_theirs=is_concealed(foe, exchange),
    )


def _best_guard(sheet: Sheet) -> Check | None:
    """The best of weapon skill, Shield and DX."""
    guards = (*DEFENSE_SKILLS["parry"], *DEFENSE_SKILLS["block"])
    options = [Check(each.name, each.key, each.level) for each in sheet.traits if each.key in guards]
    options += [Check(each.name, level=each.level) for each in sheet.weapons if not is_ranged(sheet, each)]
    options.append(Check(key="dx", level=level_of("dx", sheet.attributes)))
    known = [replace(each, who=sheet.name) for each in options if each.level and sheet.system == "gurps"]
    return max(known, key=lambda each: each.effective, default=None)


def resolve(feint: Feint, dice: DiceSource, house: HouseRules) -> GameResult:
    return FeintResult(feint, roll_against(feint.check.effective, dice), roll_against(feint.theirs.effective, dice))


def enter(request: Request, result: GameResult, exchange: Exchange) -> list[Result]:
    if isinstance(result, FeintResult):
        take_turn(result.request.roller, exchange)
        fight, feint = Fight(exchange), result.request
        if feinter := fight.character(feint.roller):
            won = Focus(feint.target, result.penalty) if result.penalty else None
            footing = replace(
                fight.footing_to_act(feinter), maneuver="feint", guard="", aim=None, evaluated=None, feinted=won
            )
            fight.keep(feinter, replace(footing, weapon=feint.check.name, target=feint.target))
    return []
