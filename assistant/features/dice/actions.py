"""Rolls dice notation."""

from assistant.model.requests import DiceRoll
from assistant.model.result import HouseRules
from assistant.model.rolls import DiceResult, GameResult
from assistant.play.several import Resolver
from assistant.rules import limits
from assistant.rules.dice_source import DiceSource
from assistant.rules.refusal import Disallowed, at_most
from assistant.rules.rolling import throw


def _dice_roll(request: DiceRoll, dice: DiceSource, house: HouseRules) -> GameResult:
    if request.repeat < 1:
        raise Disallowed("no_dice")
    at_most(request.repeat, limits.REPEATS, "too_many_repeats")
    return DiceResult(request, throw(request.expression, dice, request.purpose, request.repeat))


ROLLS: dict[type, Resolver] = {DiceRoll: _dice_roll}
