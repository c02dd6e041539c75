"""Works out exact odds and small sums."""

from collections import defaultdict

from msgspec.structs import replace

from assistant.features.contests.actions import contest_sides
from assistant.features.contests.values import Contest
from assistant.features.fright import FrightCheck
from assistant.features.odds.values import (
    ContestOdds,
    D20Odds,
    DiceOdds,
    Multiply,
    MultiplyResult,
    Odds,
    RangeModifier,
    RangeResult,
    SuccessOdds,
    Verdict,
    VerdictResult,
)
from assistant.model.requests import D20Check, DiceRoll, SuccessRoll
from assistant.model.result import HouseRules, Path
from assistant.model.rolls import GameResult
from assistant.play.completion import Completion
from assistant.play.game import Completer
from assistant.play.gaps import Gap, require_level
from assistant.play.several import Resolver
from assistant.rules import d20, limits
from assistant.rules.arithmetic import at_least, stacked
from assistant.rules.contests import quick_contest_odds, regular_contest_odds
from assistant.rules.dice_source import DiceSource
from assistant.rules.distribution import NEGLIGIBLE, Distribution, distribution, share
from assistant.rules.histogram import histogram
from assistant.rules.pool import COMPARE
from assistant.rules.ranges import scale_step
from assistant.rules.reactions import HIGHEST_FRIGHT_LEVEL
from assistant.rules.refusal import Disallowed, above_zero, at_most
from assistant.rules.rolling import extremes
from assistant.rules.success import WAYS_TO_ROLL, Outcome, chances, judge


def _odds(request: Odds, dice: DiceSource, house: HouseRules) -> GameResult:
    match request.of:
        case SuccessRoll(check) | FrightCheck(check):
            require_level(check, "of", "check")
            if isinstance(request.of, FrightCheck) and check.effective > HIGHEST_FRIGHT_LEVEL:
                check = replace(check, cap=HIGHEST_FRIGHT_LEVEL)
            return SuccessOdds(check, chances(check.effective, check.is_defense), request.focus)
        case Contest() as contest:
            odds = quick_contest_odds if contest.kind == "quick" else regular_contest_odds
            wins, no_winner = odds(contest_sides(contest, "of"))
            return ContestOdds(contest, tuple(wins), no_winner, request.focus)
        case D20Check() as d20_check:
            return _d20_odds(d20_check, request.focus, house)
        case DiceRoll() as roll:
            return _dice_odds(roll, request.focus)


def _d20_odds(check: D20Check, focus: Outcome, house: HouseRules) -> GameResult:
    if focus in ("critical_success", "critical_failure"):
        return D20Odds(check, d20.chance_of_natural(20 if focus == "critical_success" else 1, check.edge), focus)
    target = check.target
    if target is None:
        expression = d20.check_expression(check.edge, check.modifier, check.bonus_dice)
        return _dice_odds(DiceRoll(expression, label=check.name), focus)
    bonuses = distribution(check.bonus_dice) if check.bonus_dice else {0: 1.0}
    needed = target - check.modifier
    success = d20.chance_to_pass(check.edge, bonuses, needed, house.naturals)
    passing = (face for face in d20.FACES if not check.bonus_dice and d20.passes(face, face, needed, house.naturals))
    return D20Odds(check, success if focus == "success" else 1 - success, focus, next(passing, None))


def _dice_odds(roll: DiceRoll, focus: Outcome) -> DiceOdds:
    totals: Distribution = defaultdict(float)
    for total, chance in distribution(roll.expression).items():
        totals[at_least(total, roll.purpose)] += chance
    lowest, highest = extremes(roll.expression, roll.purpose)
    mean = round(sum(total * chance for total, chance in totals.items()), 6)
    rows = histogram(totals)
    probability = None
    if (goal := roll.goal) is not None:
        # Runs of explosions too unlikely to follow must not make a far goal look impossible.
        if highest is None:
            totals[goal + 1] += NEGLIGIBLE
        meets = COMPARE[roll.comparison]
        probability = share(totals, lambda total: meets(total, goal) != (focus == "failure"))
    return DiceOdds(roll, probability, focus, mean, lowest, highest, rows)


def _verdict(request: Verdict, dice: DiceSource, house: HouseRules) -> GameResult:
    if request.total not in WAYS_TO_ROLL:
        raise Disallowed("impossible_total", value=request.total)
    return VerdictResult(request, judge(request.effective, request.total))


def _range(request: RangeModifier, dice: DiceSource, house: HouseRules) -> GameResult:
    above_zero(request.distance or None, request.speed or None, request.size)
    if request.distance is None and request.size is None and not request.speed:
        raise Gap(("distance",))
    return RangeResult(request, -scale_step((request.distance or 0) + request.speed), scale_step(request.size or 0))


def _multiply(request: Multiply, dice: DiceSource, house: HouseRules) -> GameResult:
    above_zero(*request.factors)
    result = MultiplyResult(request, stacked(request.factors))
    at_most(abs(result.total or 0), limits.LARGEST_TOTAL, "too_large")
    return result


def _complete(request: Odds, completion: Completion, path: Path) -> Odds:
    return replace(request, of=completion.of(request.of, (*path, "of")))


ROLLS: dict[type, Resolver] = {Odds: _odds, Verdict: _verdict, RangeModifier: _range, Multiply: _multiply}


COMPLETIONS: dict[type, Completer] = {Odds: _complete}
