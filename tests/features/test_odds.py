"""Exact odds, against enumeration and against icepool."""

from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.features.contests.values import Contest
from assistant.features.odds.values import Odds
from assistant.model.requests import D20Check, DiceRoll, Modifier, SuccessRoll
from assistant.rules.distribution import distribution
from assistant.rules.success import WAYS_TO_ROLL
from tests.support.playing import dice, played, plus, said, skill, times, totals

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=40)
levels = st.integers(-2, 22)
d6 = icepool.d6


def probability(request, focus="success", **house):
    return played(Odds(request, focus), [], **house).facts()["probability"]


def contest(kind, *sides):
    return Contest(kind, tuple(skill(level) for level in sides))


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        (plus(dice(3, 6), dice(2, 8), -2), 3 @ d6 + 2 @ icepool.d8 - 2),
        (dice(50, 6), 50 @ d6),
        (dice(4, 3, kind="fudge"), 4 @ icepool.Die([-1, 0, 1])),
        (dice(4, 6, ("drop_lowest", 1)), d6.highest(4, 3)),
        (dice(10, 10, ("keep_highest", 3)), icepool.d10.highest(10, 3)),
        (dice(2, 100, ("keep_lowest", 1)), icepool.d100.lowest(2)),
        (dice(5, 8, ("drop_lowest", 1), ("drop_highest", 1)), icepool.d8.middle(5, 3)),
        (dice(4, 6, ("reroll", 1), ("keep_highest", 3)), d6.reroll([1], depth="inf").highest(4, 3)),
        (dice(2, 6, ("reroll_once", 3, "<")), 2 @ d6.reroll([1, 2], depth=1)),
        (dice(4, 6, ("minimum", 2)), 4 @ d6.clip(2)),
        (dice(3, 6, ("explode",)), 3 @ d6.explode(depth=20)),
        (dice(2, 6, ("explode", 5, ">=")), 2 @ d6.explode([5, 6], depth=30)),
        (times(dice(2, 6), "x", 2, "x", 2, "/", dice(1, 4)), (2 @ d6) * 3 // icepool.d4),
    ],
)
def test_distributions_agree_with_icepool(expression, expected):
    chances = distribution(expression)
    for total in {*chances, *expected}:
        assert chances.get(total, 0) == pytest.approx(float(expected.probability(total)), abs=1e-11)


def test_two_dice_of_a_thousand_sides_keeping_one():
    assert probability(DiceRoll(dice(2, 1000, ("keep_highest", 1)), goal=501)) == pytest.approx(0.75)


@pytest.mark.parametrize(("comparison", "ways"), [(">=", 21), (">", 15), ("=", 6), ("<", 15), ("<=", 21)])
def test_reaching_a_number(comparison, ways):
    roll = DiceRoll(dice(2, 6), goal=7, comparison=comparison)
    assert probability(roll) == pytest.approx(ways / 36)
    assert probability(roll, "failure") == pytest.approx(1 - ways / 36)


def test_only_what_is_certain_or_impossible_is_called_so():
    assert probability(DiceRoll(dice(30, 6), goal=30)) == 1
    assert probability(DiceRoll(dice(30, 6), goal=181)) == 0
    assert probability(DiceRoll(plus(dice(1, 4), -3), purpose="damage", goal=1)) == 1
    assert "success: <0.1%" in said(played(Odds(DiceRoll(dice(1, 6, ("explode",)), goal=500))), "en")


@pytest.mark.parametrize(
    "expression", [dice(1, 20), dice(1, 100), dice(20, 6), dice(3, 6, ("explode",)), times(dice(3, 6), "x", 10)]
)
def test_a_histogram_is_short_and_adds_up(expression):
    rows = played(Odds(DiceRoll(expression))).rows
    assert 8 <= len(rows) <= 16
    assert sum(row.chance for row in rows) == pytest.approx(1)


@pytest.mark.parametrize("naturals", [False, True])
@pytest.mark.parametrize("edge", [None, "advantage", "disadvantage"])
@pytest.mark.parametrize("target", [2, 15, 30])
def test_d20_odds_agree_with_playing_every_throw(edge, target, naturals):
    check = D20Check((Modifier(3),), target, edge, bonus_dice=dice(1, 2))
    throws = list(product(*[range(1, 21)] * (2 if edge else 1), (1, 2)))
    results = [played(check, faces, naturals=naturals) for faces in throws]
    assert probability(check, naturals=naturals) == pytest.approx(sum(r.succeeded for r in results) / len(throws))
    assert probability(check, "critical_success") == pytest.approx(sum(r.natural == 20 for r in results) / len(throws))


@settings(seeded, max_examples=15)
@given(st.integers(3, 22), st.integers(3, 22))
def test_contest_odds_agree_with_playing_every_throw(first, second):
    quick, decisive = dict.fromkeys((0, 1, None), 0), [0, 0]
    for (a, ways_a), (b, ways_b) in product(WAYS_TO_ROLL.items(), repeat=2):
        result = played(contest("quick", first, second), totals(a, b))
        quick[result.winner] += ways_a * ways_b / 216**2
        if result.rounds[0][0].succeeded != result.rounds[0][1].succeeded:
            decisive[result.winner] += ways_a * ways_b
    odds = played(Odds(contest("quick", first, second)))
    assert [*odds.wins, odds.no_winner] == pytest.approx(list(quick.values()))
    assert probability(contest("regular", first, second)) == pytest.approx(decisive[0] / sum(decisive))


@seeded
@given(levels, levels, st.integers(1, 6), st.sampled_from(["quick", "regular"]))
def test_a_bonus_never_lowers_the_odds(level, rival, bonus, kind):
    assert probability(SuccessRoll(skill(level, bonus))) >= probability(SuccessRoll(skill(level)))
    assert probability(D20Check((Modifier(bonus),), level)) >= probability(D20Check((), level))
    # A side below 3 fails by little without rolling, which in a quick contest is better than rolling against 3.
    if level >= 3 or kind == "regular":
        assert probability(contest(kind, level + bonus, rival)) >= probability(contest(kind, level, rival)) - 1e-12


@seeded
@given(st.lists(levels, min_size=2, max_size=5), st.sampled_from(["quick", "regular"]))
def test_contest_odds_add_up_and_follow_their_sides(sides, kind):
    odds, swapped = (played(Odds(contest(kind, *order))) for order in (sides, sides[::-1]))
    assert sum(odds.wins) + odds.no_winner == pytest.approx(1)
    assert odds.wins == pytest.approx(swapped.wins[::-1])


@seeded
@given(st.integers(3, 22), st.integers(3, 22), st.integers(3, 18), st.integers(3, 18))
def test_swapping_sides_swaps_the_winner(first, second, a, b):
    one = played(contest("quick", first, second), totals(a, b))
    other = played(contest("quick", second, first), totals(b, a))
    assert other.winner == {0: 1, 1: 0, None: None}[one.winner]
    assert other.standing.margin == one.standing.margin
