"""Refusals, and replies at the limits."""

import pytest

from assistant import catalog
from assistant.features.checks.values import Attempts
from assistant.features.contests.values import Contest
from assistant.features.feats.values import Climb, Fall, Hike, Jump, Lift, Run, Swim
from assistant.features.odds.values import Multiply, Odds
from assistant.limits import MODIFIERS, NAME_CHARACTERS, ROLLS_PER_MESSAGE
from assistant.model import requests as r
from assistant.model.requests import Body, Check, DiceRoll, Modifier, Several, Step
from assistant.model.result import HouseRules
from assistant.replies.fitting import fits
from assistant.rules import limits
from assistant.rules.dice_source import DiceSource
from assistant.rules.expression import Brackets, Dice
from tests.support.playing import dice, played, plus, said, skill, times, totals

LONG = "🐉" * NAME_CHARACTERS
MODIFIERS = tuple(Modifier(sign * limits.LARGEST_NUMBER, LONG) for sign in (1, -1)) * (MODIFIERS // 2)
WORDY = Check(LONG, "x", 16, MODIFIERS, (LONG,) * 20, LONG)
CROWD = (WORDY,) * limits.CONTEST_SIDES
HUGE = times(dice(20, limits.DIE_SIDES), "*", 1_000_000)


def several(request, count=ROLLS_PER_MESSAGE):
    return Several((Step(request),) * count)


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        (DiceRoll(dice(1001, 6)), "too_many_dice"),
        (DiceRoll(dice(1, 1_000_001)), "too_many_sides"),
        (DiceRoll(dice(1, 6), repeat=51), "too_many_repeats"),
        (DiceRoll(dice(1, 6, *[("reroll", 1)] * 11)), "too_many_operators"),
        (DiceRoll(plus(dice(1, 6), *[1] * 100), repeat=50), "too_long_to_repeat"),
        (DiceRoll(dice(0, 6)), "no_dice"),
        (DiceRoll(dice(1, 6), repeat=0), "no_dice"),
        (DiceRoll(dice(1, 0)), "no_sides"),
        (DiceRoll(dice(1, 6, ("reroll", 7, "<"))), "endless_reroll"),
        (DiceRoll(dice(1, 2, ("reroll", 1), ("reroll", 2))), "endless_reroll"),
        (DiceRoll(dice(1, 1, ("explode",))), "endless_explosion"),
        (DiceRoll(dice(1, 6, ("reroll", 6, "<"), ("explode",))), "endless_explosion"),
        (DiceRoll(times(dice(1, 6), "/", 0)), "division_by_zero"),
        (DiceRoll(times(6, "/", Brackets(plus(dice(1, 6), -1)))), "division_by_zero"),
        (DiceRoll(times(dice(1, 6), *("*", 10**9) * 300)), "too_large"),
        (Odds(DiceRoll(dice(1000, 6))), "odds_too_costly"),
        (Odds(DiceRoll(dice(1, 1_000_000))), "odds_too_costly"),
        (Odds(DiceRoll(dice(1000, 100, ("keep_highest", 500)))), "odds_too_costly"),
        (Odds(DiceRoll(dice(1, 1000, ("explode", 1, ">")))), "odds_too_costly"),
        (Odds(DiceRoll(dice(4, 6, ("explode",), ("keep_highest", 3)))), "odds_unsupported"),
        (Contest("quick", (skill(10),)), "lone_contestant"),
        (Contest("quick", (skill(10),) * 13), "too_many_contestants"),
        (Attempts(skill(10), 101), "too_many_attempts"),
        (Run("paced", 13 * 3600, body=Body(move=5, ht=10), played=True), "too_long"),
        (Swim(distance=1e6, body=Body(skill=10), played=True), "too_long"),
        (Climb("building", 9000, body=Body(skill=10), played=True), "too_long"),
        (Hike(days=366, body=Body(move=5, ht=10), played=True), "too_many_days"),
        (Swim(60, body=Body(skill=10, fp=10**6), played=True), "too_much_fatigue"),
        (Lift(body=Body(st=10), helpers=(Body(st=10),) * 20), "too_many_lifters"),
        (Lift(body=Body(st=0)), "not_positive"),
        (Jump(gap=-1, body=Body(move=5)), "not_positive"),
        (Run(body=Body(move=5, encumbrance=5)), "no_such_encumbrance"),
        (Run(body=Body(move=5, st=10, load=101)), "overloaded"),
        (several(r.SuccessRoll(skill(10)), 11), "too_many_rolls"),
        (several(DiceRoll(dice(1, 6), repeat=30), 2), "too_many_repeats"),
        (several(Odds(DiceRoll(dice(1, 6))), 3), "too_many_odds"),
        (Several((Step(r.SuccessRoll(skill(10))), Step(DiceRoll(dice(1, 0))))), "no_sides"),
    ],
)
def test_refused_before_any_die_is_rolled(request_, reason):
    source = DiceSource()
    result = catalog.GAME.play(request_, source, HouseRules())
    assert (result.intent, result.reason, source.rolled) == ("refused", reason, [])
    assert said(result, "it") != said(result, "en")


@pytest.mark.parametrize(
    ("request_", "faces", "reason"),
    [
        (DiceRoll(plus(dice(600, 6), dice(401, 6))), None, "too_many_dice"),
        (DiceRoll(dice(100, 6), repeat=11), None, "too_many_dice"),
        (DiceRoll(dice(1, 6, ("explode",))), [6] * 1000, "too_many_dice"),
        (several(Contest("regular", (skill(10),) * 12)), totals(10) * 15_000, "too_many_success_rolls"),
        (r.SuccessRoll(skill(10)), [1, 2, 7], "wrong_face"),
        (DiceRoll(dice(1, 6)), [0], "wrong_face"),
    ],
)
def test_refused_while_rolling(request_, faces, reason):
    assert played(request_, faces).reason == reason


@pytest.mark.parametrize("lang", ["it", "en"])
@pytest.mark.parametrize(
    "request_",
    [
        r.SuccessRoll(WORDY),
        Attempts(WORDY, 100, 1, 1, 1, 1e9),
        Contest("quick", CROWD),
        Contest("regular", CROWD, 1e9),
        Odds(Contest("quick", CROWD)),
        r.D20Check(MODIFIERS, 10, "advantage", LONG, who=LONG, bonus_dice=dice(998, limits.DIE_SIDES)),
        DiceRoll(dice(1000, limits.DIE_SIDES), label=LONG),
        DiceRoll(plus(*[Dice(1, limits.DIE_SIDES, label=LONG)] * 1000)),
        DiceRoll(HUGE, 50, LONG, goal=5),
        DiceRoll(plus(dice(1, 20), dice(19, 2)), 50, LONG, goal=5),
        Multiply((limits.LARGEST_NUMBER,) * 300),
        Run("sprint", limits.FEAT_SECONDS, body=Body(move=5, ht=16, fp=9999), modifiers=MODIFIERS, played=True),
        Swim(limits.FEAT_SECONDS, full_speed=True, body=Body(skill=9, fp=9999), modifiers=MODIFIERS, played=True),
        Hike(days=limits.HIKE_DAYS, body=Body(move=5, ht=12), played=True),
        Fall(100, body=Body(st=2000), played=True),
        several(r.SuccessRoll(WORDY)),
        several(Contest("quick", CROWD)),
        several(DiceRoll(HUGE, 5, LONG)),
    ],
)
def test_the_largest_requests_are_answered_in_one_message(request_, lang):
    result, writer = played(request_), catalog.writer(lang)
    assert result.intent != "refused"
    assert fits(writer.explain(result, LONG).text)
    assert fits(writer.steps(result))
    assert fits(writer.summary(result))


def test_a_crowded_message_still_gives_every_outcome():
    text = said(played(several(r.SuccessRoll(WORDY)), totals(*range(7, 17))), "en")
    assert [line.rpartition(" · ")[2] for line in text.splitlines()] == [f"✅ Success by {n}" for n in range(9, -1, -1)]
