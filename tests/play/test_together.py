"""Rolls that involve more than one character, and whose they are."""

import pytest

from assistant.features.feats.values import Hike
from assistant.model.intent import Understanding
from assistant.model.requests import Body, Check, PartyRoll, SuccessRoll

GROG = "scheda Grog: FO 14, DE 8, IN 9, SA 8, Marciare 12, Comando 13"


@pytest.fixture
def meaning(monkeypatch):
    """Says an intent outright, whatever the words for it are."""

    def say(player, intent, **fields):
        with monkeypatch.context() as patch:
            patch.setattr("assistant.pipeline.understood", lambda *_, **__: Understanding(intent))
            return player("…", **fields)

    return say


@pytest.mark.parametrize(
    "text", ["confronto rapido Mirtilla DE contro Orco FO", "sfido Orco a un confronto rapido di FO"]
)
def test_a_contest_does_not_read_an_npcs_sheet_for_a_player(ada, gm, text):
    gm("png Orco: FO 17")
    assert ada(text).facts == {"cause": "npc_contest"}
    assert gm("confronto rapido Mirtilla DE contro Orco FO").facts["effective"] == [13, 17]


def test_a_challenge_belongs_to_both_sides(ada, bruno):
    bruno(GROG)
    ada("sfido Grog a un confronto rapido di FO")
    assert bruno.aside("ci sto").text.startswith("⚔️ Confronto Rapido\n")
    assert {each["name"]: each["rolls"] for each in ada("/statistiche").facts["players"]} == {"Ada": 1, "Bruno": 1}


def test_a_bare_no_declines_only_a_fresh_challenge(table, ada, bruno):
    bruno(GROG)
    assert "«accetto»" in ada("sfido Grog a un confronto rapido di FO").text
    assert bruno.aside("no grazie").text == "🏳️ Bruno · Rifiuta la sfida."
    ada("sfido Grog a un confronto rapido di FO")
    table.wait(minutes=3)
    assert bruno.aside("sì").intent == "none"


def test_a_d20_character_is_told_why_a_level_is_needed(ada, bruno):
    bruno("scheda Brando: FO +3, Riflessi +3, PF 22")
    assert "la scheda è d20" in ada("confronto rapido Mirtilla FO contro Brando FO").text
    ada("sfido Brando a un confronto rapido di FO")
    assert "la scheda è d20" in bruno("accetto").text
    assert bruno("16").facts["effective"] == [11, 16]


def test_a_group_roll_takes_only_those_named(table, ada, bruno, gm, meaning):
    bruno(GROG)
    table.player("Ciro")("scheda Pip: IN 10")
    roll = SuccessRoll(Check(key="per"))
    said = meaning(gm, PartyRoll(roll, ("Pip", "Ada", "Mirtilla")))
    assert [(each["who"], each["base"]) for each in said.facts["rolls"]] == [("Pip", 10), ("Mirtilla", 12)]
    assert meaning(gm, PartyRoll(roll, ("Pip", "Nessuno"))).facts == {"cause": "no_character"}


def test_the_party_hikes_at_the_slowest_pace_on_its_average(ada, bruno, meaning):
    bruno(GROG)
    said = meaning(ada, Hike(whole_party=True, played=True), dice=[2, 3, 3])
    assert (said.facts["move"], said.facts["km"]) == (4, 48)
    assert "Grog · " in said.text
    assert "Marciare 8" in said.text
    led_by_a_novice = Hike(whole_party=True, played=True, body=Body(who="Mirtilla"))
    assert meaning(ada, led_by_a_novice).facts["reason"] == "weak_leader"


@pytest.mark.parametrize("text", ["tiro Scassinare 12", "tiro asciata", "tiro Spada 12, se colpisco 2d"])
def test_a_roll_with_its_own_numbers_is_still_the_characters(ada, text):
    ada("salva asciata: 2d+2")
    said = ada(text, dice=[1, 2, 3])
    assert said.text.startswith("🎲 Mirtilla · ")
    assert said.text.count("Mirtilla") == 1


def test_a_stated_d20_bonus_is_not_added_to_the_sheets_when_rolled_again(bruno):
    bruno("scheda Brando: Riflessi +3, PF 22")
    assert bruno("tiro Riflessi +5 CD 12").text.startswith("🎲 Brando · ")
    assert bruno("/ancora").facts["modifier"] == 5


@pytest.mark.parametrize(("answer", "kept"), [("sì", True), ("sì grazie", True), ("yes", True), ("no grazie", False)])
def test_a_bare_answer_settles_the_offer_of_a_level(ada, answer, kept):
    ada("tiro Araldica")
    ada("13")
    assert ada.aside(answer).intent == ("sheet" if kept else "notice")
    assert ("Araldica" in ada("/scheda").facts["traits"]) == kept
    assert ada.aside(answer).intent == "none"


def test_a_late_yes_is_talk(table, ada):
    ada("tiro Araldica")
    offer = ada("13")
    table.wait(minutes=3)
    assert ada.aside("sì").intent == "none"
    assert ada("sì", reply_to=offer).intent == "sheet"


def test_a_feat_says_its_fatigue_once(ada):
    assert ada("scatto per 15 secondi", dice=[6, 6, 5]).text.endswith("Punti Fatica persi: 1 (ora 9 su 10)")
    assert ada("/scheda").facts["fp"] == 9


def test_without_sprint_even_paced_running_is_plain(ada):
    ada("/opzioni senza scatto on")
    facts = ada("I jog for 60 seconds", dice=[1, 2, 3] * 4).facts
    assert (facts["speed"], facts["rolls"]) == (5, 4)
