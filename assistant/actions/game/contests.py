"""Contests and repeated attempts."""

from assistant.actions.game.gaps import require_level
from assistant.actions.game.playing import resolve
from assistant.model.game_results.contests import AttemptsResult, QuickContestResult, RegularContestResult
from assistant.model.game_results.rolls import GameResult, SkillTooLow
from assistant.model.requests import Attempts, Contest
from assistant.model.result import HouseRules
from assistant.rules import limits
from assistant.rules.attempts import attempts
from assistant.rules.contests import Side, regular_contest, roll_round, standing
from assistant.rules.dice_source import DiceSource
from assistant.rules.refusal import Refusal, above_zero, at_most


def contest_sides(contest: Contest, *path: str) -> list[Side]:
    if len(contest.sides) < 2:
        raise Refusal("lone_contestant")
    at_most(len(contest.sides), limits.CONTEST_SIDES, "too_many_contestants")
    for index, side in enumerate(contest.sides):
        require_level(side, *path, "sides", index)
    return [(side.effective, side.is_defense) for side in contest.sides]


@resolve.register
def _contest(request: Contest, dice: DiceSource, house: HouseRules) -> GameResult:
    above_zero(request.round_seconds)
    sides = contest_sides(request)
    if request.kind == "regular":
        return RegularContestResult(request, regular_contest(sides, dice))
    rolls = roll_round(sides, dice)
    return QuickContestResult(request, (rolls,), standing(rolls))


@resolve.register
def _attempts(request: Attempts, dice: DiceSource, house: HouseRules) -> GameResult:
    check = request.check
    above_zero(request.tries, request.seconds_each)
    tries = request.tries or limits.ATTEMPTS
    at_most(tries, limits.ATTEMPTS, "too_many_attempts")
    require_level(check, "check")
    made = attempts(check.effective, check.is_defense, tries, abs(request.penalty), dice)
    return AttemptsResult(check, request, tries, made) if made else SkillTooLow(check)
