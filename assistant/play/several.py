"""Several requests in one message, played in order."""

from collections.abc import Callable
from typing import Any, TypeAlias

from assistant.limits import ROLLS_PER_MESSAGE
from assistant.model.requests import DiceRoll, Request, Several
from assistant.model.result import HouseRules
from assistant.model.rolls import GameResult, SeveralResults
from assistant.play.gaps import Gap
from assistant.rules import limits
from assistant.rules.dice_source import DiceSource
from assistant.rules.refusal import at_most

Resolver: TypeAlias = Callable[[Any, DiceSource, HouseRules], GameResult]
"""Raises Gap for a missing number, always before its first roll, and Disallowed for what the rules do not allow."""


class _ReadyToRoll(Exception):
    pass


class _NoDice(DiceSource):
    """Stops a request at its first roll, by when it has asked for all that it needs."""

    def _draw(self, count: int, sides: int) -> list[int]:
        raise _ReadyToRoll


def play_several(resolve: Resolver, request: Several, dice: DiceSource, house: HouseRules) -> GameResult:
    requests = [step.request for step in request.steps]
    _check_limits(requests)
    rehearsed = [_rehearse(resolve, index, single, house) for index, single in enumerate(requests)]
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


def _check_limits(requests: list[Request]) -> None:
    at_most(len(requests), ROLLS_PER_MESSAGE, "too_many_rolls")
    repeats = sum(single.repeat for single in requests if isinstance(single, DiceRoll) and single.repeat > 1)
    at_most(repeats, limits.REPEATS, "too_many_repeats")
    costly = sum(single.is_costly for single in requests)
    at_most(costly, limits.DICE_ODDS_PER_MESSAGE, "too_many_odds")


def _rehearse(resolve: Resolver, index: int, request: Request, house: HouseRules) -> GameResult | None:
    """Finds a step's gaps and refusals before any step rolls. Returns its result if it needs no dice."""
    try:
        return resolve(request, _NoDice(), house)
    except _ReadyToRoll:
        return None
    except Gap as gap:
        raise gap.within("steps", index, "request") from None
