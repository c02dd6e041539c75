"""Small questions with numbers in them."""

from assistant.actions.game.gaps import Gap
from assistant.actions.game.playing import resolve
from assistant.model.game_results.answers import MultiplyResult, RangeResult, VerdictResult
from assistant.model.game_results.rolls import GameResult
from assistant.model.requests import Multiply, RangeModifier, Verdict
from assistant.model.result import HouseRules
from assistant.rules import limits
from assistant.rules.arithmetic import stacked
from assistant.rules.dice_source import DiceSource
from assistant.rules.ranges import scale_step
from assistant.rules.refusal import Refusal, above_zero, at_most
from assistant.rules.success import WAYS_TO_ROLL, judge


@resolve.register
def _verdict(request: Verdict, dice: DiceSource, house: HouseRules) -> GameResult:
    if request.total not in WAYS_TO_ROLL:
        raise Refusal("impossible_total", value=request.total)
    return VerdictResult(request, judge(request.effective, request.total))


@resolve.register
def _range(request: RangeModifier, dice: DiceSource, house: HouseRules) -> GameResult:
    above_zero(request.distance or None, request.speed or None, request.size)
    if request.distance is None and request.size is None and not request.speed:
        raise Gap(("distance",))
    return RangeResult(request, -scale_step((request.distance or 0) + request.speed), scale_step(request.size or 0))


@resolve.register
def _multiply(request: Multiply, dice: DiceSource, house: HouseRules) -> GameResult:
    above_zero(*request.factors)
    result = MultiplyResult(request, stacked(request.factors))
    at_most(abs(result.total or 0), limits.LARGEST_TOTAL, "too_large")
    return result
