"""Conditions and skills called by another name than the table's."""

import pytest


@pytest.mark.parametrize(
    ("condition", "roll"),
    [
        ("darkness", "roll Lockpicking in the dark"),
        ("oscurità", "tiro Scassinare al buio"),
        ("nebbia", "roll Lockpicking in the fog"),
        ("dark", "tiro Scassinare nell'oscurità"),
    ],
)
def test_a_condition_applies_under_a_synonym(ada, condition, roll):
    ada(f"/condizione {condition} -4")
    assert ada(roll).facts["effective"] == 10
    assert ada("ah no, era a -1").facts["effective"] == 13


def test_a_synonym_does_not_count_a_condition_twice(ada):
    ada("/scena oscurità -4")
    assert ada("tiro Scassinare al buio").facts["effective"] == 10
    assert ada("tiro Scassinare al buio -2").facts["effective"] == 12


def test_the_exact_name_wins_over_a_synonym(ada):
    ada("condizione buio -5")
    ada("condizione oscurità -3")
    assert ada("tiro Scassinare al buio").facts["effective"] == 9
    said = ada("roll Lockpicking in the dark")
    assert said.facts["effective"] == 14
    assert "buio −5, oscurità −3" in said.text


def test_a_resembling_condition_is_hinted_at_and_can_be_added(ada):
    ada("condizione buio pesto -10")
    said = ada("tiro Scassinare al buio")
    assert said.facts["effective"] == 14
    assert "ah no, era buio pesto" in said.text
    assert ada.aside("ah no, era buio pesto").facts["effective"] == 4
    assert "💡" not in ada("tiro Scassinare sotto la pioggia").text


def test_the_gm_says_what_a_condition_gives(ada, gm):
    assert gm.aside("il buio dà -5").facts["conditions"] == {"buio": -5}
    assert gm.aside("l'anello dà +1").intent == "none"


@pytest.mark.parametrize(("skill", "roll"), [("Spada corta", "tiro Spada"), ("Shortsword", "roll Sword")])
def test_a_near_skill_is_asked_about_before_the_default(ada, skill, roll):
    ada(f"scheda: {skill} 13")
    asked = ada(roll)
    assert [button.text for button in asked.replies[0].buttons] == ["13", "8"]
    rolled = ada.press(asked, skill)
    assert rolled.facts["base"] == 13
    assert "💾" not in rolled.text


def test_a_sheet_may_call_hiking_by_another_name(ada):
    ada("scheda: Escursionismo 12")
    assert ada("tiro Marciare").facts["base"] == 12
    assert ada("tiro Escursionismo").facts["base"] == 12
