"""Single rolls: 3d6 against a skill, dice notation and the d20."""

from assistant.actions.game.gaps import require_level
from assistant.actions.game.playing import resolve
from assistant.model.game_results.rolls import D20Result, D20Roll, DiceResult, GameResult, SkillTooLow, SuccessResult
from assistant.model.requests import D20Check, DiceRoll, SuccessRoll
from assistant.model.result import HouseRules
from assistant.rules import d20, limits
from assistant.rules.dice_source import DiceSource
from assistant.rules.refusal import Refusal, at_most
from assistant.rules.rolling import throw
from assistant.rules.success import roll_against


@resolve.register
def _success_roll(request: SuccessRoll, dice: DiceSource, house: HouseRules) -> GameResult:
    check = request.check
    require_level(check, "check")
    roll = roll_against(check.effective, dice, check.is_defense)
    return SuccessResult(check, roll) if roll.faces else SkillTooLow(check)


@resolve.register
def _dice_roll(request: DiceRoll, dice: DiceSource, house: HouseRules) -> GameResult:
    if request.repeat < 1:
        raise Refusal("no_dice")
    at_most(request.repeat, limits.REPEATS, "too_many_repeats")
    return DiceResult(request, throw(request.expression, dice, request.purpose, request.repeat))


@resolve.register
def _d20_check(request: D20Check, dice: DiceSource, house: HouseRules) -> GameResult:
    throws = throw(d20.check_expression(request.edge, request.modifier, request.bonus_dice), dice)
    roll = D20Roll(request, throws)
    if request.target is None:
        return roll
    passed = d20.passes(roll.natural, throws.totals[0], request.target, house.naturals)
    return D20Result(request, throws, request.target, passed, house.naturals)
