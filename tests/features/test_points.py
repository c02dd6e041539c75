"""Points and XP: awards, spending and the ledger."""

import pytest

from assistant.limits import LEDGER_ENTRIES


def unspent(player):
    return list(player("/punti tutti").facts["unspent"].values())


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("/punti 3", [3, 3]),
        ("/punti 3 a tutti per il drago", [3, 3]),
        ("/punti Mirtilla +2", [2, 0]),
        ("/punti due a Grog: bella idea", [0, 2]),
        ("/points 4 Bea", [0, 4]),
        ("3 punti esperienza a tutti", [3, 3]),
        ("Assegno 2 punti a Mirtilla e Grog", [2, 2]),
        ("Grog guadagna 1 punto", [0, 1]),
        ("everyone gets 1,200 XP for the dragon", [1200, 1200]),
        ("award Mirtilla 5 character points", [5, 0]),
    ],
)
def test_the_gm_awards_points(ada, bea, gm, text, points):
    assert gm.aside(text).intent == "points"
    assert unspent(ada) == points
    gm("/annulla")
    assert unspent(ada) == [0, 0]


@pytest.fixture
def rich(ada, bea, gm):
    gm("/punti 10 per il drago")
    return ada


@pytest.mark.parametrize(
    "text",
    [
        "spendo 4 punti per Furtività",
        "/punti -4 Furtività",
        "/punti spendi 4 in Furtività",
        "Ho speso quattro PX in Furtività.",
    ],
)
def test_a_player_spends_them_and_says_on_what(rich, text):
    assert rich.aside(text).facts["points"] == rich("/scheda").facts["points"] == 6
    awarded, spent = rich("quanti punti ho?").facts["ledger"]
    assert (awarded, spent["amount"]) == ({"amount": 10, "reason": "per il drago"}, -4)
    assert "Furtività" in spent["reason"]


def test_a_level_that_is_bought_is_the_sheets_and_is_paid_for(rich):
    assert rich("spendo 4 punti per alzare Furtività a 13").intent == "sheet"
    facts = rich("/scheda").facts
    assert (facts["traits"]["Furtività"], facts["points"]) == (13, 6)
    rich("/annulla")
    facts = rich("/scheda").facts
    assert (facts["traits"]["Furtività"], facts["points"]) == (12, 10)


@pytest.mark.parametrize(
    ("who", "text"),
    [
        ("ada", "spendo 2 punti per lanciare Luce"),
        ("ada", "spendo 2 punti fatica"),
        ("ada", "ho speso 300 punti al supermercato"),
        ("ada", "100 px a tutti"),
        ("gm", "3 punti a Grog per la caduta"),
        ("gm", "Grog prende 3 punti"),
        ("gm", "3 punti ferita a tutti"),
        ("gm", "10 punti a Grifondoro"),
        ("gm", "3 punti esperienza a tutti?"),
    ],
)
def test_other_points_are_left_alone(rich, gm, who, text):
    assert {"ada": rich, "gm": gm}[who].aside(text).intent != "points"
    assert unspent(rich) == [10, 10]


@pytest.mark.parametrize(
    ("who", "text", "cause"),
    [
        ("ada", "/punti 5", "not_gm"),
        ("ada", "/punti -11", "not_enough_points"),
        ("ada", "/punti Grog spende 1", "not_owner"),
        ("gm", "/punti 5 a Zork", "no_character"),
        ("gm", "/punti 1000000", "large_points"),
        ("gm", "/punti 1 per " + "tanto " * 20, "long_reason"),
    ],
)
def test_a_refusal_changes_nothing(rich, gm, who, text, cause):
    assert {"ada": rich, "gm": gm}[who](text).facts["cause"] == cause
    assert unspent(rich) == [10, 10]


def test_an_npcs_points_are_told_in_private(ada, gm):
    gm("/png Orco: FO 12")
    said = gm("/punti 777 Orco")
    assert ("777" in said.text, "777" in said.to("user:gina")) == (False, True)
    assert ada("/punti Orco").facts["cause"] == "npc_hidden"


def test_the_ledger_keeps_its_latest_entries_through_an_export(table, rich, gm):
    for _ in range(LEDGER_ENTRIES):
        gm("/punti 1 Mirtilla")
    (file,) = rich("/esporta schede").replies[0].files
    cleo = table.player("Cleo", chat="den")
    cleo("/importa", file=file)
    facts = cleo("/punti Mirtilla").facts
    assert (facts["points"], len(facts["ledger"])) == (10 + LEDGER_ENTRIES, LEDGER_ENTRIES)
