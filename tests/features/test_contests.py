"""Contests, repeated attempts and several rolls in a message."""

import pytest

from assistant.features.checks.values import Attempts
from assistant.features.contests.values import Contest
from assistant.features.feats.values import Jump
from assistant.model.requests import Body, D20Check, DiceRoll, Several, Step, SuccessRoll
from tests.support.playing import dice, played, plus, said, skill, success_rolls, totals

DAMAGE = DiceRoll(plus(dice(2, 6), 1))


def contest(kind, *levels, **fields):
    return Contest(kind, tuple(skill(level) for level in levels), **fields)


@pytest.mark.parametrize(
    ("levels", "rolled", "winner", "margin"),
    [
        ((12, 10), (7, 15), 0, 10),  # success by 5 against failure by 5
        ((12, 10), (10, 9), 0, 1),  # success by 2 against success by 1
        ((10, 10), (15, 12), 1, 3),
        ((12, 10), (10, 8), None, 0),
        ((10, 12), (13, 15), None, 0),
        ((10, 18), (10, 17), 0, 1),  # an automatic failure loses to any success
        ((5, 16), (4, 10), 1, 5),  # a critical does not decide
        ((10, 12, 15), (9, 8, 9), 2, 2),
        ((10, 12, 15), (6, 8, 16), None, 0),
        ((2, 10), (14,), 0, 3),  # below 3 fails by 3 minus the skill, without dice
        ((-1, 10), (10,), 1, 4),
        ((0, 1), (), 1, 1),
    ],
)
def test_quick_contest(levels, rolled, winner, margin):
    result = played(contest("quick", *levels), totals(*rolled))
    assert result.facts().items() >= {"effective": list(levels), "winner": winner, "margin": margin}.items()
    assert [total for _, total, _ in success_rolls(result)] == list(rolled)


@pytest.mark.parametrize(
    ("levels", "rolled", "winner", "rounds"),
    [
        ((13, 11), (10, 12), 0, 1),
        ((13, 11), (10, 10, 15, 15, 14, 11), 1, 3),
        ((11, 12, 10), (9, 9, 14, 12, 12, 11), 1, 2),
        ((2, 10), (12, 9), 1, 2),
        ((2, 1), (), None, 1),
        ((12, 12), (10,) * 2000, None, 1000),
    ],
)
def test_regular_contest(levels, rolled, winner, rounds):
    result = played(contest("regular", *levels, round_seconds=30), totals(*rolled))
    assert result.facts().items() >= {"winner": winner, "rounds": rounds, "seconds": 30 * rounds}.items()


def test_a_long_contest_is_summarised():
    text = said(played(contest("regular", 13, 11, round_seconds=6), totals(*[10] * 38, 9, 12)))
    assert text.splitlines()[3:] == [
        "18 round senza vincitore, poi:",
        "Round 19: 10✅ · 10✅",
        "Round 20: 9✅ · 12❌",
        "🏆 Vince Spada 13, con l'unico successo del round 20",
        "⏱ Tempo di gioco: 2 minuti",
    ]


def test_sides_that_look_alike_are_numbered():
    text = said(played(contest("quick", 12, 12), totals(11, 9)), "en")
    assert "2) Spada 12" in text
    assert "Winner: side 2" in text


@pytest.mark.parametrize(
    ("attempts", "rolled", "succeeded", "fp", "hp", "words"),
    [
        (Attempts(skill(9), 5, fp_cost=1), (12, 11, 9), True, 2, 0, "Riuscito al 3º tentativo"),
        (Attempts(skill(9), 2, hp_cost=2), (12, 11), False, 0, 4, "dopo 2 tentativi"),
        (Attempts(skill(9), 5, fp_cost=1), (12, 17), False, 2, 0, "fallimento critico al 2º"),
        (Attempts(skill(9), penalty=1), (10, 9, 8, 6), True, 0, 0, "contro 6"),
        (Attempts(skill(5), penalty=-2), (10, 9), False, 0, 0, "scende sotto il 3"),
        (Attempts(skill(9), seconds_each=60), (10,) * 100, False, 0, 0, "1 ora e 40 minuti"),
    ],
)
def test_attempts(attempts, rolled, succeeded, fp, hp, words):
    result = played(attempts, totals(*rolled))
    assert (result.succeeded, result.fp_lost, result.hp_lost) == (succeeded, fp, hp)
    assert words in said(result)


def test_damage_follows_only_on_a_hit():
    request = Several((Step(SuccessRoll(skill(14))), Step(DAMAGE, "success"), Step(DAMAGE, "success")))
    hit = played(request, [*totals(10), 3, 4, 1, 1])
    assert (hit.intent, hit.facts()["total"]) == ("success_roll", 10)
    assert [each["total"] for each in hit.facts()["rolls"]] == [10, 8, 3]
    miss = played(request, totals(15))
    assert miss.results[1:] == (None, None)
    assert "lo salto" in said(miss)


def test_a_condition_looks_at_the_latest_step_that_could_fail():
    steps = (Step(SuccessRoll(skill(14))), Step(D20Check(target=15)), Step(DAMAGE, "success"), Step(DAMAGE, "failure"))
    assert [each is None for each in played(Several(steps), [*totals(10), 3, 2, 2]).results] == [
        False,
        False,
        True,
        False,
    ]


def test_a_roll_that_is_not_allowed_does_not_hit():
    assert played(Several((Step(SuccessRoll(skill(2))), Step(DAMAGE, "success")))).results[1] is None


def test_a_step_without_dice_can_be_a_condition():
    request = Several((Step(Jump(gap=5, body=Body(move=5))), Step(DAMAGE, "failure")))
    assert played(request, [1, 2]).results[1].facts()["total"] == 4


def test_the_group_does_not_read_an_npcs_level(gm, ada):
    gm("/png Guardia: FO 10, DE 10, IN 17, SA 10")
    said = gm("confronto rapido Furtività di Mirtilla contro Percezione di Guardia", dice=[3, 3, 3, 4, 4, 4])
    assert "Furtività 12" in said.replies[0].text
    assert "17" not in said.replies[0].text
