"""Dice notation and the d20."""

from collections import Counter

import pytest

from assistant.features.odds.values import Multiply
from assistant.model.requests import D20Check, DiceRoll, Modifier
from assistant.rules.dice_source import DiceSource
from assistant.rules.expression import Brackets, Number, Sum, Term
from tests.support.playing import dice, played, plus, said, times


@pytest.mark.parametrize(
    ("expression", "faces", "written", "working", "low", "high"),
    [
        (plus(dice(3, 6), 2), [1, 4, 6], "3d6+2", "[1, 4, 6] + 2 = 13", 5, 20),
        (plus(dice(2, 4), -3), [1, 1], "2d4−3", "[1, 1] − 3 = −1", -1, 5),
        (dice(1, 12), [7], "1d12", "7", 1, 12),
        (dice(1, 100, kind="percentile"), [42], "1d%", "[40+2] = 42", 1, 100),
        (dice(1, 100, kind="percentile"), [7], "1d%", "[00+7] = 7", 1, 100),
        (dice(1, 100, kind="percentile"), [100], "1d%", "[00+0] = 100", 1, 100),
        (dice(4, 3, kind="fudge"), [1, 2, 3, 3], "4dF", "[−, 0, +, +] = 1", -4, 4),
        (dice(4, 6, ("keep_highest", 3)), [2, 6, 1, 5], "4d6kh3", "[2, 6, (1), 5] = 13", 3, 18),
        (dice(4, 6, ("drop_lowest", 1)), [2, 6, 1, 5], "4d6dl1", "[2, 6, (1), 5] = 13", 3, 18),
        (dice(2, 20, ("keep_lowest", 1)), [17, 4], "2d20kl1", "[(17), 4] = 4", 1, 20),
        (dice(3, 6, ("drop_highest", 1), ("drop_lowest", 1)), [5, 1, 3], "3d6dh1dl1", "[(5), (1), 3] = 3", 1, 6),
        (dice(2, 6, ("keep_highest", 5)), [2, 3], "2d6kh5", "[2, 3] = 5", 2, 12),
        (dice(2, 6, ("reroll", 1)), [1, 4, 1, 3], "2d6r1", "[1→1→3, 4] = 7", 4, 12),
        (dice(1, 6, ("reroll", 1), ("reroll", 2)), [2, 1, 5], "1d6r1r2", "[2→1→5] = 5", 3, 6),
        (dice(2, 6, ("reroll_once", 3, "<")), [2, 3, 1], "2d6ro<3", "[2→1, 3] = 4", 2, 12),
        (dice(2, 6, ("explode",)), [6, 2, 6, 1], "2d6!", "[6!, 6!, 1, 2] = 15", 2, None),
        (dice(1, 6, ("explode", 1)), [1, 2], "1d6e1", "[1!, 2] = 3", 2, None),
        (dice(2, 6, ("explode",), ("keep_highest", 2)), [6, 2, 5], "2d6!kh2", "[6!, 5, (2)] = 11", 2, 12),
        (dice(2, 6, ("minimum", 2)), [1, 5], "2d6mi2", "[1↑2, 5] = 7", 4, 12),
        (times(Brackets(plus(dice(1, 6), -8)), "/", 2), [1], "(1d6−8)/2", "([1] − 8) / 2 = −4", -4, -1),
        (times(dice(1, 6), "/", 2), [5], "1d6/2", "[5] / 2 = 2", 0, 3),
        (times(dice(3, 6), "x", 10), [1, 2, 3], "3d6×10", "[1, 2, 3] × 10 = 60", 30, 180),
        (times(dice(1, 6), "x", 2, "x", 2), [5], "1d6×2×2", "[5] × 2 × 2 = 15", 3, 18),
        (times(dice(1, 6), "*", 2, "*", 2), [5], "1d6*2*2", "[5] * 2 * 2 = 20", 4, 24),
        (times(12, "/", dice(1, 6, ("explode",))), [5], "12/1d6!", "12 / [5] = 2", 0, 12),
        (Sum((Term("-", dice(1, 6, ("explode",))), Term("+", Number(9)))), [4], "−1d6!+9", "−[4] + 9 = 5", None, 8),
    ],
)
def test_notation(expression, faces, written, working, low, high):
    result = played(DiceRoll(expression), faces)
    assert result.facts() == {"total": int(working.split()[-1].replace("−", "-")), "min": low, "max": high}
    assert said(result).splitlines()[:2] == [f"🎲 Ada · {written}", working]


@pytest.mark.parametrize(("purpose", "least"), [("damage", 1), ("hit_points", 1), ("crushing_damage", 0)])
def test_damage_and_hit_points_have_a_least_value(purpose, least):
    result = played(DiceRoll(plus(dice(1, 4), -3), purpose=purpose), [1])
    assert result.facts() == {"total": least, "min": least, "max": 1}
    assert f"[1] − 3 = −2 → {least}\n" in said(result)


def test_stacked_multipliers_are_said_to_stack():
    assert "stack to ×3" in said(played(DiceRoll(times(dice(1, 6), "x", 2, "x", 2))), "en")
    assert "stack" not in said(played(DiceRoll(times(dice(1, 6), "x", 2))), "en")


@pytest.mark.parametrize(("factors", "factor"), [((2,), 2), ((2, 2), 3), ((2, 3), 4), ((2, 2, 2), 4), ((3, 3), 5)])
def test_multipliers(factors, factor):
    assert played(Multiply(factors, 7), []).facts() == {"factor": factor, "total": 7 * factor}


def test_repeats_against_a_goal():
    result = played(DiceRoll(dice(2, 6), repeat=3, goal=7), [1, 2, 3, 4, 6, 6])
    assert result.facts()["totals"] == [3, 7, 12]
    assert said(result, "en").splitlines() == [
        "🎲 Ada · 3#2d6 ≥ 7",
        "[1, 2] = 3 ❌",
        "[3, 4] = 7 ✅",
        "[6, 6] = 12 ✅",
        "Successes: 2 of 3",
    ]


@pytest.mark.parametrize(
    ("face", "bonus", "target", "naturals", "outcome"),
    [
        (10, 5, 15, False, "success"),
        (9, 5, 15, False, "failure"),
        (20, 0, 25, False, "failure"),
        (1, 20, 15, False, "success"),
        (20, 0, 25, True, "success"),
        (1, 20, 15, True, "failure"),
        (19, 0, 25, True, "failure"),
    ],
)
def test_d20_check(face, bonus, target, naturals, outcome):
    result = played(D20Check((Modifier(bonus),), target), [face], naturals=naturals)
    assert result.intent == "d20_check"
    assert (
        result.facts().items()
        >= {"modifier": bonus, "target": target, "total": face + bonus, "outcome": outcome}.items()
    )
    assert (f"{face} naturale" in said(result)) == (face in (1, 20))


@pytest.mark.parametrize(("edge", "total"), [("advantage", 22), ("disadvantage", 9)])
def test_a_d20_with_no_target_is_plain_dice(edge, total):
    result = played(D20Check((Modifier(3),), edge=edge, bonus_dice=dice(1, 4)), [4, 17, 2])
    assert (result.intent, result.succeeded) == ("dice", None)
    assert result.facts().items() >= {"total": total, "min": 5, "max": 27}.items()


@pytest.mark.parametrize(
    ("expression", "faces", "pointed_out"),
    [
        (plus(dice(1, 20), 3), [20], True),
        (dice(2, 20, ("keep_lowest", 1)), [1, 12], True),
        (dice(2, 20, ("keep_lowest", 1)), [20, 12], False),
        (dice(2, 20), [20, 12], False),
        (dice(1, 100), [20], False),
    ],
)
def test_a_natural_is_pointed_out_on_a_lone_d20(expression, faces, pointed_out):
    assert ("Natural" in said(played(DiceRoll(expression), faces), "en")) == pointed_out


def test_given_faces_come_first_and_random_ones_follow():
    source = DiceSource([6, 5])
    assert source.roll(3, 6)[:2] == [6, 5]
    assert [sides for sides, _ in source.rolled] == [6, 6, 6]


def test_each_random_number_gives_its_own_throw(monkeypatch):
    """So the dice are exactly as uniform as the operating system's generator."""
    numbers = iter(range(216))
    monkeypatch.setattr("assistant.rules.dice_source._random_below", lambda end: next(numbers) % end)
    source = DiceSource()
    throws = {tuple(source.roll_3d6()) for _ in range(216)}
    assert len(throws) == 216
    assert Counter(source.rolled) == {(6, face): 108 for face in range(1, 7)}
