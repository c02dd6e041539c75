"""Buttons, questions and replies at a table in play, which a single labelled line cannot show."""

import pytest

from tests.support.table import Table


def test_an_overheard_change_is_one_line_with_a_button_that_undoes_that_change(ada):
    said = ada.aside("segnami 3 danni")
    assert said.text == "❤️ Mirtilla · Punti Danno −3 → 8/11"
    assert ada.press(said, "Annulla").facts["hp"] == 11


def test_an_old_undo_button_does_not_take_back_a_later_change_instead(ada):
    first = ada.aside("segnami 3 danni")
    ada.aside("porto 5 kg")
    ada.press(first, "Annulla")
    facts = ada("/scheda").facts
    assert (facts["hp"], facts["load"]) in ((8, 5), (11, 5))


def test_healing_reads_as_a_gain(ada):
    ada("/pd -5")
    assert ada.aside("recupero 3 PD").text == "💚 Mirtilla · guarisce di 3: Punti Danno → 9/11"


def test_two_changes_are_both_in_the_facts(ada):
    facts = ada.aside("perdo 2 PF e subisco 3 danni").facts
    assert (facts["fp_change"], facts["hp_change"], len(facts["changes"])) == (-2, -3, 2)


def test_a_loss_of_pf_can_be_moved_to_hit_points_and_the_table_can_keep_that_meaning(ada):
    moved = ada.press(ada.aside("perdo 2 PF"), "punti ferita")
    assert (moved.facts["fp"], moved.facts["hp"]) == (10, 9)
    assert ada.press(moved, "sempre").facts["pf_is_hp"]
    assert ada.aside("perdo 1 PF").facts["hp"] == 8
    assert ada.aside("perdo 1 punto fatica").facts["fp"] == 9


@pytest.mark.parametrize(("answer", "effective"), [("-3", 11), ("+3", 17), ("Non contarlo", 14)])
def test_a_button_completes_a_request_with_an_unclear_number(ada, answer, effective):
    asked = ada("tiro Scassinare 14, 3")
    assert asked.facts["problem"] == "loose_number"
    assert ada.press(asked, answer).facts["effective"] == effective


def test_a_hit_location_with_no_number_is_asked_about(ada):
    asked = ada("tiro Spada 14 alla testa")
    assert asked.facts["problem"] == "unapplied"
    assert ada.press(asked, "-7").facts["effective"] == 7


def test_a_correction_keeps_the_modifiers_reason(ada):
    ada("tiro Scassinare -2 per la fretta")
    assert "−4 (per la fretta)" in ada.aside("ah no, era -4").text


def test_a_condition_on_the_scene_can_be_limited_with_its_button(gm, ada):
    gm.press(gm("/scena buio -5"), "Solo vista")
    assert [ada(f"tiro {name}").facts["effective"] for name in ("Vista", "Scassinare", "Scassinare al buio")] == [
        7,
        14,
        9,
    ]


def test_a_private_chat_acts_on_the_table_of_its_players_character(gm, ada):
    assert ada.in_private("tiro Scassinare").facts["base"] == 14
    ada.in_private("perdo 2 PD")
    assert gm("/scheda Mirtilla").facts["hp"] == 9


def test_a_given_result_is_marked_and_is_no_ones_luck(ada):
    said = ada("ho fatto 9 su Furtività con i dadi veri")
    assert (said.facts["total"], said.facts["margin"]) == (9, 3)
    assert "dichiarato" in said.text
    assert ada("/storico").facts["rolls"][0]["given"]
    assert ada("/statistiche").facts["rolls"] == 0


@pytest.mark.parametrize(
    "text",
    [
        "confronto rapido segreto Furtività di Mirtilla contro Percezione di Grog",
        "tiro segreto i danni 2d+1",
        "ritento in segreto Scassinare 9 fino a 3 volte",
        "tutti tirano Percezione in segreto",
    ],
)
def test_every_kind_of_roll_can_be_secret(gm, ada, bea, text):
    said = gm(text)
    assert any(map(str.isdigit, said.to("user:gina")))
    assert not any(map(str.isdigit, said.text))


def test_only_the_outcome_of_a_secret_can_be_told(gm, ada):
    said = gm("tiro segreto Percezione per Mirtilla, solo l'esito", dice=[2, 2, 3])
    assert "successo" in said.text
    assert not any(map(str.isdigit, said.text))


def test_a_change_made_by_another_process_is_seen_by_the_next_message(table, ada):
    assert ada.aside("xilofono -2").intent != "success_roll"
    other = Table(table.data_dir)
    other.ids = table.ids
    other.player("Ada")("/imposta Xilofono 13")
    other.assistant.close()
    assert ada.aside("xilofono -2").facts["effective"] == 11
