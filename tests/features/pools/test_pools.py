"""Fatigue, hit points and load, what feats cost, and taking a change back."""

import pytest

SPRINT = "scatto per 30 secondi"
TWO_FAILURES = [6, 5, 4] * 2


def test_fatigue_halves_move_at_a_third_and_rest_restores_it(table, ada):
    assert ada.aside("perdo 6 PF").text == "💨 Mirtilla · Punti Fatica −6 → 4/10"
    tired = ada.aside("perdo 1 PF")
    assert (tired.facts["thresholds"], tired.facts["move"]) == (["exhausted"], 3)
    table.restart()
    assert ada("quanti km faccio in un giorno di marcia?").facts["km"] == 30
    rested = ada.aside("riposo 25 minuti")
    assert (rested.facts["fp"], rested.facts["thresholds"], rested.facts["move"]) == (5, ["rested"], 5)
    assert ada("riposo 8 ore").facts["fp"] == 10


def test_fatigue_past_zero_costs_hit_points_and_is_undone_with_them(ada):
    spent = ada("perdo 12 PF")
    assert (spent.facts["fp"], spent.facts["hp"], spent.facts["thresholds"]) == (-2, 9, ["exhausted", "spent"])
    undone = ada("/annulla")
    assert (undone.facts["fp"], undone.facts["hp"]) == (10, 11)


def test_wounds_announce_their_rolls(ada):
    assert ada("perdo 11 PD").facts["thresholds"] == ["wounded", "consciousness"]
    assert "SA per non morire. (ne segue ancora 1)" in ada("perdo 22 PD").text
    assert ada("recupero 99 PD").facts["hp"] == 11


def test_pf_are_hit_points_on_a_d20_sheet(bruno):
    bruno("scheda Thorin: Riflessi +3, PF 20")
    assert bruno("perdo 15 PF").text == "❤️ Thorin · Punti ferita −15 → 5/20"
    assert bruno("perdo 5 PF").facts["thresholds"] == ["down"]
    assert bruno("riposo 20 minuti").facts["cause"] == "no_fatigue"


def test_a_pool_that_the_sheet_lacks_is_not_invented(bruno):
    bruno("scheda Baldo: Rissa 12")
    assert [bruno(f"perdo 2 {pool}").facts["cause"] for pool in ("PF", "PD")] == ["no_fp", "no_hp"]


def test_load(ada):
    assert ada.aside("porto 30 kg").text == "🎒 Mirtilla · carico 30 kg: ingombro medio (2)\nMovimento 3 · Schivata 6"
    assert ada("poso 10 kg").facts["encumbrance"] == 1
    assert ada("poso 50 kg").facts["load"] == 0
    assert "oltre 10 volte" in ada("porto 121 kg").text


def test_feats_take_the_sheets_numbers_unless_the_phrase_has_its_own(ada):
    assert ada("quanto salto in lungo?").facts["cm"] == 210
    assert ada("quanto lontano scaglio 5 kg con FO 10?").facts["m"] == 8
    ada("porto 30 kg")
    assert ada("quanti km in palude?").facts["km"] == 6
    assert ada("quanti km in palude con Movimento 5?").facts["km"] == 10


def test_a_played_feat_is_charged_and_a_question_is_not(ada):
    ada(f"quanti metri faccio se {SPRINT}?", dice=TWO_FAILURES)
    assert ada("/scheda").facts["fp"] == 10
    assert "Punti Fatica persi: 2 (ora 8 su 10)" in ada(SPRINT, dice=TWO_FAILURES).text
    assert ada("/scheda").facts["fp"] == 8


def test_undo_takes_back_a_cost_but_never_the_roll(ada):
    ada(SPRINT, dice=TWO_FAILURES)
    ada("tiro Scassinare")
    assert ada("/annulla").facts["fp"] == 10
    assert len(ada("/storico").facts["rolls"]) == 2


def test_undo_goes_back_one_change_at_a_time(ada):
    ada("perdo 2 PF")
    ada("perdo 3 PF")
    assert [ada("/annulla").facts["fp"] for _ in range(2)] == [8, 10]
    assert ada("/annulla").facts["undone"] == "created"
    assert ada("/annulla").facts["undone"] == "deleted"
    assert ada("/annulla").facts["cause"] == "nothing_to_undo"


def test_a_player_undoes_their_own_change_past_someone_elses(ada, bruno):
    ada("perdo 2 PF")
    bruno("scheda Baldo: FO 12")
    assert ada("/annulla").facts["fp"] == 10
    assert bruno("/scheda").facts["name"] == "Baldo"


def test_a_player_cannot_undo_the_gms_blow(ada, gm):
    gm("Mirtilla perde 5 PD")
    assert ada("/annulla").facts["cause"] == "changed_since"
    assert gm("/annulla").facts["hp"] == 11


def test_a_deleted_sheet_does_not_come_back_over_a_namesake(ada, bruno):
    ada("elimina la scheda di Mirtilla")
    bruno("scheda Mirtilla: FO 8")
    assert ada("/annulla").facts["cause"] == "name_taken"


@pytest.mark.parametrize("phrase", ["Orco perde 15 PD", "Orco porta 100 kg", "/annulla"])
def test_an_npcs_totals_stay_out_of_the_group(gm, phrase):
    gm("png Orco: FO 17, DE 11, SA 13")
    gm("Orco perde 1 PD")
    said = gm(phrase)
    assert said.intent in ("pools", "load", "undo")
    assert not any(word in said.text for word in ("17", "Movimento", "ingombro"))
