"""The one way to play a request. Each family registers its own requests on `resolve`."""

from functools import singledispatch

from assistant.actions.game.gaps import Gap
from assistant.model.game_results.rolls import GameResult, Refused
from assistant.model.requests import Request
from assistant.model.result import HouseRules, Result
from assistant.rules.dice_source import DiceSource
from assistant.rules.refusal import Refusal


def play(request: Request, dice: DiceSource, house: HouseRules) -> Result:
    """A GameResult, or Missing before any die is rolled."""
    try:
        return resolve(request, dice, house)
    except Gap as gap:
        return gap.missing
    except Refusal as refusal:
        return Refused(refusal.reason, refusal.limit, refusal.value)


@singledispatch
def resolve(request: Request, dice: DiceSource, house: HouseRules) -> GameResult:
    """Raises Gap for a missing number, always before its first roll, and Refusal for what the rules do not allow."""
    raise NotImplementedError(type(request).__name__)
