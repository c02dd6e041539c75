"""The reaction roll, and all that it gets for being a check."""

import pytest

THREES = [3] * 9


@pytest.mark.parametrize(
    ("level", "totals"),
    [
        ("disastrous", (-1, 0)),
        ("very_bad", (1, 3)),
        ("bad", (4, 6)),
        ("poor", (7, 9)),
        ("neutral", (10, 12)),
        ("good", (13, 15)),
        ("very_good", (16, 18)),
        ("excellent", (19, 25)),
    ],
)
def test_the_total_gives_the_level(bruno, level, totals):
    for total in totals:
        facts = bruno(f"/tira reazione {total - 9:+}", dice=THREES).facts
        assert facts == {"total": total, "level": level, "modifier": total - 9}


def test_it_is_public_with_no_gm_and_the_gms_alone_with_one(table, ada):
    assert "3 + 3 + 3 +2 = 11" in ada("tiro reazione +2", dice=THREES).text
    table.player("Gina")("/gm io")
    said = ada("tiro reazione +2", dice=THREES)
    assert "Reazione neutrale" in said.to("user:gina")
    assert not any(map(str.isdigit, said.text))


def test_the_sheets_charisma_counts(gm, table):
    table.player("Nina")("/sheet Nives: ST 10, DX 10, IQ 10, HT 10, Charisma 2")
    assert gm("reaction roll for Nives, -1", dice=THREES).facts["modifier"] == 1


def test_a_condition_counts_when_it_is_named_and_not_for_the_whole_scene(gm):
    gm("/scena puzza -2")
    assert gm("tiro reazione").facts["modifier"] == 0
    assert gm("tiro reazione con la puzza").facts["modifier"] == -2


def test_it_can_be_called(gm, ada):
    assert gm("/chiedi Mirtilla reazione +1").intent == "roll_called"
    said = ada.aside("tiro", dice=THREES)
    assert (said.intent, said.facts["total"]) == ("reaction", 10)


def test_the_party_rolls_it(gm, ada, bea):
    said = gm("/tutti reazione +1", dice=THREES)
    assert [(roll["who"], roll["total"]) for roll in said.facts["rolls"]] == [("Mirtilla", 10), ("Grog", 10)]
    assert not any(map(str.isdigit, said.text))


def test_it_is_corrected_and_survives_a_restart(table, gm):
    gm("tiro reazione +1", dice=THREES)
    table.restart()
    assert gm("ah no, era +4").facts == {"total": 13, "level": "good", "modifier": 4}
