"""Whole replies, in both languages."""

import pytest

from assistant import catalog
from assistant.features.checks.values import Attempts
from assistant.features.contests.values import Contest
from assistant.features.feats.values import Climb, Hike, Lift, Run, Throw
from assistant.features.odds.values import Multiply, Odds
from assistant.model import requests as r
from assistant.model.requests import Body, Check, Modifier, SuccessRoll
from assistant.model.text import Span, plain_text
from assistant.replies.names import trait_name
from tests.support.playing import dice, played, said, skill, totals


def in_the_dark(name, reason):
    return SuccessRoll(Check(name, "lockpicking", 9, (Modifier(-5, reason),)))


def test_the_headline_roll():
    assert said(played(in_the_dark("Scassinare", "al buio"), [2, 5, 5])).splitlines() == [
        "🎲 Ada · Scassinare 9 −5 (al buio) → 4 · probabilità 1,9%",
        "2 + 5 + 5 = 12",
        "❌ Fallimento di 8",
    ]
    assert said(played(in_the_dark("Lockpicking", "in the dark"), [5, 5, 5]), "en").splitlines() == [
        "🎲 Ada · Lockpicking 9 −5 (in the dark) → 4 · 1.9% chance",
        "5 + 5 + 5 = 15",
        "💥 Critical failure by 11: the roll is 10 or more above effective skill.",
    ]


@pytest.mark.parametrize(
    ("level", "total", "italian", "english"),
    [
        (10, 3, "3 e 4 sono sempre critici", "a 3 or 4 is always critical"),
        (3, 4, "il successo è automatico", "an automatic success"),
        (15, 5, "il 5 è critico con abilità effettiva 15", "a 5 is critical at effective skill 15"),
        (16, 6, "il 6 è critico con abilità effettiva 16", "a 6 is critical at effective skill 16"),
        (15, 17, "il 17 è critico", "a 17 is critical"),
        (16, 17, "il 17 non è critico", "a 17 is not critical"),
        (18, 17, "Fallimento di 1: con 17 il fallimento è automatico", "Failure by 1: a 17 is an automatic failure"),
        (16, 18, "il 18 è sempre critico", "an 18 is always critical"),
        (19, 18, "il fallimento è automatico, e sempre critico", "an automatic failure, and always critical"),
    ],
)
def test_a_critical_or_automatic_result_says_why(level, total, italian, english):
    result = played(SuccessRoll(skill(level)), totals(total))
    assert italian in said(result)
    assert english in said(result, "en")


@pytest.mark.parametrize(
    ("check", "italian", "english"),
    [
        (Check(level=12), "🎲 Ada · 3d6 contro 12 ·", "🎲 Ada · 3d6 against 12 ·"),
        (Check(key="st", level=12, who="Orco"), "🎲 Orco · FO 12 ·", "🎲 Orco · ST 12 ·"),
        (Check("forza", "st", 12, notes=("al buio",)), "forza 12 · al buio ·", "forza 12 · al buio ·"),
        (Check("Arco", "bow", 7, default_from="dx", default_penalty=-5), "7 (Minimo: DE−5)", "7 (default: DX−5)"),
        (Check(level=9, modifiers=(Modifier(-1, rule="encumbrance"),)), "−1 (ingombro) → 8", "−1 (encumbrance) → 8"),
    ],
)
def test_what_was_understood(check, italian, english):
    result = played(SuccessRoll(check))
    assert italian in said(result)
    assert english in said(result, "en")


def test_players_words_are_never_markup():
    text = catalog.writer("en").explain(played(in_the_dark("*{check}*", "_x_")), "`Ada`").text
    assert text[:4] == [Span("🎲 `Ada` · "), Span("*{check}* 9"), Span(" "), Span("−5 (_x_)")]


def test_summary_and_steps():
    result, writer = played(in_the_dark("Scassinare", "al buio"), [2, 5, 5]), catalog.writer("it")
    assert plain_text(writer.summary(result)) == "Scassinare 9 −5 (al buio) → 4 · 🎲 12 · ❌ Fallimento di 8"
    assert "5. 12 supera 4: la differenza, 8, è il margine di fallimento." in plain_text(writer.steps(result))


def test_steps_show_every_die_of_a_series():
    result = played(Attempts(skill(9)), [6, 5, 1, 2, 3, 4])
    assert plain_text(catalog.writer("en").steps(result)).splitlines()[-2:] == [
        "6 + 5 + 1 = 12 against 9 · ❌ Failure by 3",
        "2 + 3 + 4 = 9 against 9 · ✅ Success by 0",
    ]


def test_trait_names():
    assert [trait_name(key, catalog.writer("it")) for key in ("ht", "dodge", "fast talk")] == [
        "SA",
        "Schivata",
        "Fast Talk",
    ]


@pytest.mark.parametrize(
    ("request_", "faces", "italian", "english"),
    [
        (Run("sprint", body=Body(move=7)), [], "Velocità: 8,4 m/s", "Speed: 8.4 m/s"),
        (Hike("good", body=Body(move=5)), [], "62,5 km al giorno", "62.5 km a day"),
        (Climb("stone_wall", 10), [], "10 m in 8 minuti e 20 secondi", "10 m in 8 minutes and 20 seconds"),
        (Climb("stone_wall", 10), [], "2 tiri di Arrampicarsi", "2 Climbing rolls"),
        (Throw(60, body=Body(st=12)), [], "FO 12 × 0,1 = 1,2 m", "ST 12 × 0.1 = 1.2 m"),
        (Lift(body=Body(st=8)), [], "in 4 secondi (×8): 51,2 kg", "in 4 seconds (×8): 51.2 kg"),
        (Multiply((2, 3)), [], "×2 e ×3 → ×4", "×2 and ×3 → ×4"),
        (Odds(SuccessRoll(skill(12, -3))), [], "successo: 37,5% (81 su 216)", "success: 37.5% (81 in 216)"),
        (Odds(r.DiceRoll(dice(2, 6))), [], "\n 7  16,7% ████████████\n", "\n 7  16.7% ████████████\n"),
        (
            r.D20Check((Modifier(5),), 15),
            [10],
            "d20 +5 contro 15\n[10] + 5 = 15\n✅",
            "d20 +5 against 15\n[10] + 5 = 15\n✅",
        ),
        (
            Contest("quick", (skill(12, who="Nives"), skill(10, who="Orco"))),
            totals(7, 15),
            "Vince Nives, con margine di vittoria 10\nSuccesso contro fallimento: il margine è 5 + 5.",
            "Winner: Nives, margin of victory 10\nSuccess against failure: the margin is 5 + 5.",
        ),
    ],
)
def test_figures_and_units(request_, faces, italian, english):
    result = played(request_, faces)
    assert italian in said(result)
    assert english in said(result, "en")
