"""Rolls 3d6 against a skill, once or until it succeeds, and the d20."""

from msgspec.structs import replace

from assistant.features.checks.values import Attempts, AttemptsResult
from assistant.model.requests import D20Check, SuccessRoll
from assistant.model.result import HouseRules, Path
from assistant.model.rolls import D20Result, D20Roll, GameResult, SkillTooLow, SuccessResult
from assistant.play.completion import Completion, credited_check
from assistant.play.finding import find_character
from assistant.play.game import Completer
from assistant.play.gaps import require_level
from assistant.play.several import Resolver
from assistant.rules import d20, limits
from assistant.rules.attempts import attempts
from assistant.rules.dice_source import DiceSource
from assistant.rules.refusal import above_zero, at_most
from assistant.rules.rolling import throw
from assistant.rules.success import roll_against


def _success_roll(request: SuccessRoll, dice: DiceSource, house: HouseRules) -> GameResult:
    check = request.check
    require_level(check, "check")
    roll = roll_against(check.effective, dice, check.is_defense, check.thrown)
    return SuccessResult(check, roll) if roll.faces else SkillTooLow(check)


def _d20_check(request: D20Check, dice: DiceSource, house: HouseRules) -> GameResult:
    if request.thrown is not None:
        dice, request = DiceSource([request.thrown]), replace(request, edge=None, bonus_dice=None)
    throws = throw(d20.check_expression(request.edge, request.modifier, request.bonus_dice), dice)
    roll = D20Roll(request, throws)
    if request.target is None:
        return roll
    passed = d20.passes(roll.natural, throws.totals[0], request.target, house.naturals)
    return D20Result(request, throws, request.target, passed, house.naturals)


def _attempts(request: Attempts, dice: DiceSource, house: HouseRules) -> GameResult:
    check = request.check
    above_zero(request.tries, request.seconds_each)
    tries = request.tries or limits.ATTEMPTS
    at_most(tries, limits.ATTEMPTS, "too_many_attempts")
    require_level(check, "check")
    made = attempts(check.effective, check.is_defense, tries, abs(request.penalty), dice, request.margins)
    return AttemptsResult(check, request, tries, made) if made else SkillTooLow(check)


def _complete_attempts(request: Attempts, completion: Completion, path: Path) -> Attempts:
    if request.fp_cost or request.hp_cost:
        completion.require_right_to_charge(find_character(request.check.who, completion.exchange))
    check = completion.check(request.check, completion.roller(request.check), (*path, "check"))
    return replace(request, check=credited_check(check, completion.exchange))


ROLLS: dict[type, Resolver] = {SuccessRoll: _success_roll, D20Check: _d20_check, Attempts: _attempts}


COMPLETIONS: dict[type, Completer] = {Attempts: _complete_attempts}
