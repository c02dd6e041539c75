"""Several requests in one message, played in order."""

from assistant.actions.game.gaps import Gap
from assistant.actions.game.playing import resolve
from assistant.model.game_results.rolls import GameResult, SeveralResults
from assistant.model.requests import D20Check, DiceRoll, Odds, Several, Single
from assistant.model.result import HouseRules
from assistant.rules import limits
from assistant.rules.dice_source import DiceSource
from assistant.rules.refusal import at_most


class _ReadyToRoll(Exception):
    pass


class _NoDice(DiceSource):
    """Stops a request at its first roll, by when it has asked for all that it needs."""

    def _draw(self, count: int, sides: int) -> list[int]:
        raise _ReadyToRoll


@resolve.register
def _several(request: Several, dice: DiceSource, house: HouseRules) -> GameResult:
    requests = [step.request for step in request.steps]
    _check_limits(requests)
    rehearsed = [_rehearse(index, single, house) for index, single in enumerate(requests)]
    results: list[GameResult | None] = []
    latest: bool | None = None
    for step, diceless in zip(request.steps, rehearsed, strict=True):
        if step.only_if and latest is not None and latest != (step.only_if == "success"):
            results.append(None)
            continue
        result = diceless or resolve(step.request, dice, house)
        results.append(result)
        if result.succeeded is not None:
            latest = result.succeeded
    return SeveralResults(request.steps, tuple(results))


def _check_limits(requests: list[Single]) -> None:
    at_most(len(requests), limits.ROLLS_PER_MESSAGE, "too_many_rolls")
    repeats = sum(single.repeat for single in requests if isinstance(single, DiceRoll) and single.repeat > 1)
    at_most(repeats, limits.REPEATS, "too_many_repeats")
    asked = [single.of for single in requests if isinstance(single, Odds)]
    costly = sum(isinstance(of, DiceRoll) or (isinstance(of, D20Check) and bool(of.bonus_dice)) for of in asked)
    at_most(costly, limits.DICE_ODDS_PER_MESSAGE, "too_many_odds")


def _rehearse(index: int, request: Single, house: HouseRules) -> GameResult | None:
    """Finds a step's gaps and refusals before any step rolls. Returns its result if it needs no dice."""
    try:
        return resolve(request, _NoDice(), house)
    except _ReadyToRoll:
        return None
    except Gap as gap:
        raise gap.within("steps", index, "request") from None
