"""Whose change an undo takes back, and that it never costs a sheet."""

from assistant.limits import UNDO_STEPS


def test_the_gms_plain_undo_leaves_a_players_sheet_alone(ada, gm):
    said = gm.aside("annulla")
    assert said.facts == {"cause": "undo_by_name"}
    assert "/annulla Mirtilla" in said.text
    assert gm("/schede").facts["names"] == ["Mirtilla"]


def test_the_gm_undoes_a_players_change_by_name(ada, gm):
    gm("condizione buio -5")
    ada("perdo 3 PF")
    assert gm.aside("annulla").facts["undone"] == "conditions"
    assert gm.aside("annulla l'ultima modifica di Mirtilla").facts["fp"] == 10


def test_a_player_cannot_undo_by_name_what_the_gm_did(ada, gm):
    gm("Mirtilla perde 3 PD")
    assert ada("/annulla Mirtilla").facts == {"cause": "not_your_change"}


def test_an_old_change_is_undone_only_when_the_assistant_is_asked(table, ada):
    ada("perdo 3 PF")
    table.wait(minutes=11)
    assert ada.aside("annulla").intent == "none"
    assert ada("annulla").facts["fp"] == 10


def test_an_undone_creation_can_be_undone(ada):
    assert ada("/annulla").facts["undone"] == "created"
    assert ada("/annulla").facts["undone"] == "deleted"
    assert ada("/scheda").facts["traits"] == {"Scassinare": 14, "Furtività": 12}


def test_the_owner_brings_back_a_sheet_deleted_long_ago(table, ada, bruno, gm):
    gm("/elimina scheda Mirtilla")
    table.wait(days=30)
    for value in range(UNDO_STEPS + 1):
        gm(f"condizione buio -{value + 1}")
    assert bruno("/annulla Mirtilla").facts == {"cause": "not_owner"}
    assert ada("ripristina la scheda di Mirtilla").facts["undone"] == "deleted"
    assert ada("tiro Scassinare").facts["base"] == 14


def test_the_button_under_a_deletion_undoes_that_and_nothing_else(ada, bruno):
    deleted = ada("/elimina scheda Mirtilla")
    bruno("scheda Grog: FO 14")
    ada("salva colpo: 2d+1")
    assert bruno.press(deleted, "Annulla").facts == {"cause": "not_owner"}
    assert ada.press(deleted, "Annulla").facts["undone"] == "deleted"
    assert ada("/schede").facts["names"] == ["Mirtilla", "Grog"]
