"""/statistiche."""

from io import BytesIO

import pytest
from PIL import Image

from assistant import catalog
from assistant.features.history.values import Luck
from assistant.model.text import plain_text
from assistant.rules.luck import THREE_D6, Tally, fairness


def test_no_rolls_yet(bruno):
    said = bruno("i dadi sono truccati?")
    assert (said.facts["verdict"], said.replies[0].files) == ("too_few", ())
    assert "Troppo pochi tiri" in said.text


def test_each_players_rolls_are_counted_across_a_restart(table, ada, bruno):
    totals = [ada("tiro Scassinare").facts["total"] for _ in range(20)] + ada("10#3d6").facts["totals"]
    table.restart()
    face = bruno("d20+5 contro 15").facts["natural"]
    stats = ada("/statistiche").facts
    assert stats["players"] == [
        {"name": "Ada", "rolls": 30, "mean": pytest.approx(sum(totals) / 30)},
        {"name": "Bruno", "rolls": 1, "mean": face},
    ]
    assert 0 <= stats["p"] <= 1
    assert bruno("/statistiche Mirtilla").facts["rolls"] == 30


def test_damage_dice_are_counted_apart_from_the_attack(ada):
    ada("tiro Spada 14 e poi 2d+1")
    stats = ada("/statistiche").facts
    assert (stats["rolls"], stats["players"][0]["rolls"]) == (3, 1)


def test_secret_rolls_given_dice_and_corrections_do_not_count(ada, gm):
    ada("tiro Scassinare")
    assert ada("ah no, era a -2").intent == "correction"
    ada("tiro Scassinare", dice=[1, 1, 1])
    gm("tiro segreto Percezione per Mirtilla")
    gm.in_private("tiro Percezione per Mirtilla")
    assert gm("/statistiche").facts["rolls"] == 1


def test_a_forgotten_player_leaves_the_statistics(ada, bruno):
    ada("tiro Scassinare")
    ada("/dimenticami conferma")
    assert bruno("/statistiche").facts["rolls"] == 0


@pytest.mark.parametrize(("players", "size"), [(1, (900, 500)), (5, (1800, 1340))])
def test_the_chart_has_a_panel_for_each_player(table, players, size):
    for name in ("Niccolò", "Ада", "🎲", "<b>Bo</b>", "Z" * 60)[:players]:
        player = table.player(name)
        player("3d6")
    [chart] = player("/statistiche").replies[0].files
    assert Image.open(BytesIO(chart.data)).size == size


def test_the_text_tells_a_run_of_bad_luck_without_the_chart():
    tally = Tally(THREE_D6, {15: 20, 16: 10, 18: 10})
    text = plain_text(catalog.writer("en").explain(Luck((("Ada", tally),), fairness([tally])), "").text)
    assert "Ada · 40 rolls of 3d6, average 16 (expected 10.5) · 🌧 bad luck\n3 ▁▁▁▁▁▁▁▁▁▁▁▁█▅▁▅ 18" in text
    assert "Hard to put down to chance" in text
    assert "<0.1%" in text
