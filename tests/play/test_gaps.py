"""Asking for a missing number, and taking the answer."""

import pytest

from assistant import catalog
from assistant.features.checks.values import Attempts
from assistant.features.contests.values import Contest
from assistant.features.feats.values import Climb, Fall, Hike, Jump, Lift, Run, Swim, Throw
from assistant.features.odds.values import Odds, RangeModifier
from assistant.model import requests as r
from assistant.model.intent import Supply
from assistant.model.requests import Body, Check, Modifier
from assistant.play.gaps import supplied
from tests.support.playing import played, said, skill

UNKNOWN = Check("Scassinare", "lockpicking")


@pytest.mark.parametrize(
    ("request_", "path", "question"),
    [
        (r.SuccessRoll(UNKNOWN), ("check", "level"), "il livello di Scassinare?"),
        (r.SuccessRoll(Check(key="will")), ("check", "level"), "il livello di Volontà?"),
        (r.SuccessRoll(Check()), ("check", "level"), "Contro che numero tiro?"),
        (Attempts(UNKNOWN), ("check", "level"), "Scassinare"),
        (Odds(r.SuccessRoll(UNKNOWN)), ("of", "check", "level"), "Scassinare"),
        (Contest("quick", (skill(12), Check())), ("sides", 1, "level"), "il concorrente 2?"),
        (Contest("regular", (Check("FO", "st", who="Orco"), skill(9))), ("sides", 0, "level"), "❓ Orco · "),
        (
            r.Several((r.Step(r.SuccessRoll(skill(9))), r.Step(Jump()))),
            ("steps", 1, "request", "body", "move"),
            "Movimento",
        ),
        (Run("sprint", 15, body=Body(move=5), played=True), ("body", "ht"), "la SA?"),
        (Run(body=Body(move=5, load=20)), ("body", "st"), "la FO?"),
        (Climb("tree", 5, played=True), ("body", "skill"), "Arrampicarsi"),
        (Swim(60, played=True), ("body", "skill"), "Nuotare"),
        (Swim(), ("body", "move"), "Movimento"),
        (Hike(group=(9, 9), body=Body(move=5), played=True), ("leadership",), "Doti di Comando"),
        (Throw(body=Body(st=10)), ("weight",), "chili"),
        (Throw(5, 4, body=Body(st=10), played=True), ("body", "dx"), "la DE?"),
        (Lift(body=Body(st=10), helpers=(Body(who="Bea"),)), ("helpers", 0, "st"), "❓ Bea · "),
        (Fall(), ("height",), "altezza"),
        (RangeModifier(), ("distance",), "distanza"),
    ],
)
def test_one_answer_completes_the_request(request_, path, question):
    missing = played(request_, [])
    assert (missing.intent, missing.path) == ("clarify", path)
    assert question in said(missing)
    button = catalog.writer("it").explain(missing, "").buttons[-1]
    assert played(supplied(request_, path, Supply(float(button.text)))).intent not in ("clarify", "refused")


def test_an_answer_brings_its_modifiers_and_settles_a_doubt():
    doubtful = r.SuccessRoll(Check("Spada", "broadsword", 15, (Modifier(1),), hyphenated=True))
    answered = supplied(doubtful, ("check", "level"), Supply(12.0, (-2,)))
    assert answered.check == Check("Spada", "broadsword", 12, (Modifier(1), Modifier(-2)))
    assert isinstance(answered.check.level, int)
    assert supplied(Climb(), ("body", "skill"), Supply(12, (-2,))).modifiers == (Modifier(-2),)
    assert supplied(r.D20Check(), ("modifiers",), Supply(3, (-1,))).modifier == 2


@pytest.mark.parametrize("answer", [Supply(12.5), Supply(12, has_unit=True)])
def test_an_answer_that_is_no_level_leaves_the_question_open(answer):
    assert supplied(r.SuccessRoll(UNKNOWN), ("check", "level"), answer) == r.SuccessRoll(UNKNOWN)
    assert supplied(Throw(), ("weight",), answer).weight == answer.value
