"""The 3d6 success roll."""

from itertools import product

import pytest

from assistant.features.odds.values import Odds, Verdict
from assistant.model.requests import SuccessRoll
from tests.support.playing import played, said, skill, success_rolls, totals

# For totals 3 to 18: C critical success, s success, f failure, F critical failure. Written out from the rules' text.
OUTCOMES = {
    -3: "CCffFFFFFFFFFFFF",
    -2: "CCfffFFFFFFFFFFF",
    -1: "CCffffFFFFFFFFFF",
    0: "CCfffffFFFFFFFFF",
    1: "CCffffffFFFFFFFF",
    2: "CCfffffffFFFFFFF",
    3: "CCffffffffFFFFFF",
    4: "CCfffffffffFFFFF",
    5: "CCsfffffffffFFFF",
    6: "CCssfffffffffFFF",
    7: "CCsssfffffffffFF",
    8: "CCssssffffffffFF",
    9: "CCsssssfffffffFF",
    10: "CCssssssffffffFF",
    11: "CCsssssssfffffFF",
    12: "CCssssssssffffFF",
    13: "CCsssssssssfffFF",
    14: "CCssssssssssffFF",
    15: "CCCssssssssssfFF",
    **dict.fromkeys(range(16, 26), "CCCCssssssssssfF"),
}
NAMES = {"C": "critical_success", "s": "success", "f": "failure", "F": "critical_failure"}


@pytest.mark.parametrize("effective", range(-3, 26))
def test_every_skill_against_every_total(effective):
    for total, letter in zip(range(3, 19), OUTCOMES[effective], strict=True):
        margin = max(0, effective - total) if letter in "Cs" else max(1, total - effective)
        facts = {"base": 10, "effective": effective, "total": total, "outcome": NAMES[letter], "margin": margin}
        defense = played(SuccessRoll(skill(10, effective - 10, key="dodge")), totals(total))
        assert defense.facts() == facts
        assert success_rolls(defense) == [(effective, total, NAMES[letter])]
        if effective >= 3:
            assert played(SuccessRoll(skill(10, effective - 10)), totals(total)).facts() == facts


@pytest.mark.parametrize("effective", range(-3, 26))
def test_odds_agree_with_counting_the_throws(effective):
    letters = [OUTCOMES[effective][sum(faces) - 3] for faces in product(range(1, 7), repeat=3)]
    for focus, wanted in {"success": "Cs", "failure": "fF", "critical_success": "C", "critical_failure": "F"}.items():
        odds = played(Odds(SuccessRoll(skill(effective, key="parry")), focus), [])
        assert odds.probability == sum(letter in wanted for letter in letters) / 216


@pytest.mark.parametrize("effective", range(-3, 3))
def test_below_three_nothing_but_a_defense_is_rolled(effective):
    result = played(SuccessRoll(skill(effective)))
    assert (result.intent, result.succeeded, success_rolls(result)) == ("refused", False, [])
    assert "almeno 3" in said(result)
    assert played(Odds(SuccessRoll(skill(effective)))).probability == 0
    assert {played(SuccessRoll(skill(effective, key=key))).intent for key in ("dodge", "parry", "block")} == {
        "success_roll"
    }


@pytest.mark.parametrize(
    ("check", "total", "effective", "outcome", "margin"),
    [
        (skill(12), 12, 12, "success", 0),
        (skill(9, -5), 12, 4, "failure", 8),
        (skill(9, 10), 17, 19, "failure", 1),
        (skill(9, 10), 18, 19, "critical_failure", 1),
        (skill(9, -5, 10), 14, 14, "success", 0),
        (skill(18), 12, 18, "success", 6),
        (skill(9), 12, 9, "failure", 3),
        (skill(6), 16, 6, "critical_failure", 10),
        (skill(5), 15, 5, "critical_failure", 10),
        (skill(3), 4, 3, "critical_success", 0),
    ],
)
def test_worked_examples(check, total, effective, outcome, margin):
    roll = played(SuccessRoll(check), totals(total)).roll
    assert (roll.effective, roll.outcome, roll.margin) == (effective, outcome, margin)


@pytest.mark.parametrize(
    ("verdict", "topic", "words"),
    [
        (Verdict(15, 5, "critical"), "critical_success", "Sì, è un critico"),
        (Verdict(14, 5, "critical"), "critical_success", "No, non è un critico"),
        (Verdict(4, 5, "critical"), "critical_success", "arrivano a 4 e i fallimenti critici partono da 14"),
        (Verdict(16, 17, "critical"), "critical_failure", "No, non è un critico"),
        (Verdict(16, 16, "critical"), "critical_failure", "arrivano a 6 e i fallimenti critici partono da 18"),
        (Verdict(9, 12, "margin"), "margin", "Fallimento di 3"),
        (Verdict(12, 12), "success_roll", "Successo di misura"),
    ],
)
def test_a_question_about_dice_already_rolled(verdict, topic, words):
    result = played(verdict, [])
    assert (result.intent, result.facts()["topic"], success_rolls(result)) == ("rule", topic, [])
    assert words in said(result)


def test_three_dice_cannot_make_twenty():
    assert played(Verdict(12, 20)).reason == "impossible_total"
