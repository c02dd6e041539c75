import pytest

from assistant.model.intent import Question, Unclear
from assistant.model.requests import (
    Body,
    Check,
    Climb,
    Encumbrance,
    Fall,
    Hike,
    Jump,
    Lift,
    Modifier,
    Multiply,
    Odds,
    RangeModifier,
    Run,
    StrengthDamage,
    SuccessRoll,
    Swim,
    Throw,
    Verdict,
)
from tests.language.reading import overheard, read, summary


@pytest.mark.parametrize(
    ("text", "kind", "sides"),
    [
        ("confronto rapido DE 12 -1 contro DE 14", "quick", ["DE 12 -1", "DE 14"]),
        ("braccio di ferro FO 13 contro FO 11", "regular", ["FO 13", "FO 11"]),
        ("tiro Furtività 12 contro Percezione 11", "quick", ["Furtività 12", "Percezione 11"]),
        ("confronto rapido 12 vs 13, io ho -2", "quick", ["12 -2", "13"]),
        ("confronto rapido Ada 12 contro Ugo 13, Ada ha -2", "quick", ["Ada 12 -2", "Ugo 13"]),
        ("confronto rapido 12 vs 13, entrambi -1", "quick", ["12 -1", "13 -1"]),
        ("confronto rapido Lapo 11 Berta 16 e il frate 9", "quick", ["Lapo 11", "Berta 16", "frate 9"]),
        ("arm wrestling, Odo 10 vs Wren 12", "regular", ["Odo 10", "Wren 12"]),
    ],
)
def test_contests(text, kind, sides):
    contest = overheard(text)
    assert (contest.kind, [summary(side).replace("(entrambi)", "") for side in contest.sides]) == (kind, sides)


def test_a_contest_whose_kind_or_sides_are_unclear_is_asked_about():
    assert read("12 contro 14") == Unclear("contest_kind", "12 contro 14")
    assert read("confronto rapido 12 contro 14. Poi c'è un -2").problem == "contest_sides"


def test_a_side_whose_skill_stands_in_another_sides_words_is_read():
    assert [side.level for side in read("un confronto rapi- lotta 13 de lotta 12").sides] == [13, 12]


@pytest.mark.parametrize(
    ("text", "request_"),
    [
        (
            "scalo un muro di pietra di 10 m con Arrampicarsi 12",
            Climb("stone_wall", 10, body=Body(skill=12), played=True),
        ),
        ("scatto per 45 secondi, Movimento 7, SA 11", Run("sprint", 45, body=Body(move=7, ht=11), played=True)),
        ("corro per 2 minuti e 30 secondi, Movimento 5", Run("plain", 150, body=Body(move=5), played=True)),
        ("quanti km in palude con Movimento 5?", Hike("very_bad", body=Body(move=5))),
        ("foresta rada, movimento 7 km al giorno?", Hike("average", body=Body(move=7))),
        ("nuoto per mezz'ora, Nuotare 10, SA 11", Swim(1800, body=Body(skill=10, ht=11), played=True)),
        ("ce la faccio a saltare 3 m con Movimento 6?", Jump(gap=3, body=Body(move=6))),
        ("salto con rincorsa un fosso di 4 m, Movimento 5?", Jump(run_up=None, gap=4, body=Body(move=5))),
        ("salto in alto, un metro e mezzo di rincorsa, Movimento 5?", Jump("high", 1.5, body=Body(move=5))),
        ("ce la faccio a saltare 6 m con la rincorsa, Movimento 5?", Jump(run_up=None, gap=6, body=Body(move=5))),
        ("quanto lontano scaglio 5 kg con FO 10?", Throw(5, body=Body(st=10))),
        ("how far can I throw 10 lb with ST 10?", Throw(5, body=Body(st=10))),
        ("in due, FO 12 e 14, solleviamo 200 kg?", Lift(weight=200, helpers=(Body(st=14),), body=Body(st=12))),
        ("SB 14,5 kg, trascino 1.000 kg?", Lift("drag", 1000, body=Body(basic_lift=14.5))),
        (
            "porto 130 kg sulla schiena per 8 secondi, FO 10",
            Lift("back", 130, seconds=8, body=Body(st=10), played=True),
        ),
        ("I fall from 10 yards, HP 12", Fall(10, body=Body(hp=12), played=True)),
        ("che ingombro ho con FO 12 e 40 kg?", Encumbrance(body=Body(st=12, load=40))),
        ("thrust and swing for ST 15", StrengthDamage(body=Body(st=15))),
        ("modificatore distanza 20 m", RangeModifier(20)),
        ("x2 e x3 quanto fa?", Multiply((2, 3))),
        ("che probabilità ho con 12 a -3?", Odds(SuccessRoll(Check(level=12, modifiers=(Modifier(-3),))))),
        ("con 15 un 5 è critico?", Verdict(15, 5, "critical")),
        ("ho fatto 12 su 9, di quanto fallisco?", Verdict(9, 12, "margin")),
    ],
)
def test_feats_and_look_ups(text, request_):
    assert read(text) == request_


def test_a_wall_in_the_story_does_not_turn_a_roll_into_a_climb():
    assert summary(read("mi arrampico sul muro di 10 metri, tiro Arrampicarsi 12 -2").check) == "Arrampicarsi 12 -2"


@pytest.mark.parametrize(
    "text",
    [
        "quanto salto?",
        "se corro per 2 minuti devo tirare?",
        "17 e 18 sono critici?",
        "Posso tirare con abilità effettiva sotto 3?",
        "che è un d100",
        "Aggiungo il bonus al tiro?",
        "Is skill capped at 18?",
        "Can the GM roll for me?",
    ],
)
def test_without_the_numbers_it_is_a_rules_question(text):
    assert isinstance(read(text), Question)
