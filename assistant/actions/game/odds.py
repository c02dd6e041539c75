"""Exact odds."""

from collections import defaultdict

from assistant.actions.game.contests import contest_sides
from assistant.actions.game.gaps import require_level
from assistant.actions.game.playing import resolve
from assistant.model.game_results.answers import ContestOdds, D20Odds, DiceOdds, SuccessOdds
from assistant.model.game_results.rolls import GameResult
from assistant.model.requests import Contest, D20Check, DiceRoll, Odds, SuccessRoll
from assistant.model.result import HouseRules
from assistant.rules import d20
from assistant.rules.arithmetic import at_least
from assistant.rules.contests import quick_contest_odds, regular_contest_odds
from assistant.rules.dice_source import DiceSource
from assistant.rules.distribution import NEGLIGIBLE, Distribution, distribution, share
from assistant.rules.histogram import histogram
from assistant.rules.pool import COMPARE
from assistant.rules.rolling import extremes
from assistant.rules.success import Outcome, chances


@resolve.register
def _odds(request: Odds, dice: DiceSource, house: HouseRules) -> GameResult:
    match request.of:
        case SuccessRoll(check):
            require_level(check, "of", "check")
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
