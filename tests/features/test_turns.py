"""The turn order."""

import pytest


@pytest.fixture
def fight(ada, bruno, gm):
    bruno("scheda Baldo: DE 11, SA 12")
    gm("png Orco: DE 12, SA 13")
    return gm.aside("ordine di turno")


def test_basic_speed_then_dx_decides_and_an_npcs_speed_is_not_shown(fight):
    assert fight.text.splitlines()[1:] == ["▶️ Orco", "▫️ Mirtilla · 5,75", "▫️ Baldo · 5,75"]


def test_turns_go_round_across_a_restart(table, fight, gm, ada, bruno):
    assert gm.press(fight, "Prossimo").text == "▶️ Round 1: tocca a Mirtilla, poi a Baldo."
    table.restart()
    assert bruno.aside("prossimo").facts["cause"] == "not_your_turn"
    assert ada.aside("prossimo").facts["current"] == "Baldo"
    assert bruno.aside("prossimo").text == "▶️ Round 2: tocca a Orco, poi a Mirtilla."
    bruno("/annulla")
    assert ada("/turni").facts["current"] == "Baldo"
    gm.aside("fine combattimento")
    assert gm.aside("prossimo").intent == "none"


def test_joining_and_leaving_keep_the_turn(fight, gm):
    gm("prossimo")
    added = gm("aggiungi Lupo 7 ai turni").facts
    assert (added["order"], added["current"]) == (["Lupo", "Orco", "Mirtilla", "Baldo"], "Mirtilla")
    assert gm("togli Orco dai turni").facts["current"] == "Mirtilla"
    assert gm("togli Mirtilla dai turni").facts["current"] == "Baldo"
    assert gm("togli Baldo dai turni").facts == {
        "event": "remove",
        "order": ["Lupo"],
        "current": "Lupo",
        "round": 2,
        "awaits": None,
    }


def test_the_order_follows_renamed_and_deleted_sheets(fight, gm, ada):
    ada("rinomina Mirtilla in Ortica")
    gm("elimina la scheda di Orco")
    assert gm("/turni").facts == {"event": "order", "order": ["Ortica", "Baldo"], "current": "Ortica", "round": 1}


def test_naming_npcs_leaves_out_the_others(fight, gm):
    gm("png Drago: DE 14, SA 14")
    assert gm("ordine di turno: Orco, Lupo 5").facts["order"] == ["Orco", "Mirtilla", "Baldo", "Lupo"]


def test_a_character_with_no_speed_is_named(ada, bruno):
    bruno("scheda Baldo: Rissa 12")
    assert ada("ordine di turno").text.endswith("fuori dai turni: Baldo")


def test_d20_initiative(table, bruno):
    bruno("scheda Thorin: Iniziativa +2, Riflessi +3")
    table.player("Carla")("scheda Lia: Destrezza +4, Riflessi +5")
    order = bruno("iniziativa: Goblin +1", dice=[12, 10, 20])
    assert order.text.splitlines()[1:] == [
        "▶️ Goblin · 21 (🎲 20 +1)",
        "▫️ Lia · 14 (🎲 10 +4)",
        "▫️ Thorin · 14 (🎲 12 +2)",
    ]


def test_a_given_face_that_no_d20_has_is_refused(gm):
    assert gm("/iniziativa Orco +2, Lupo +3", dice=[25]).facts == {"reason": "wrong_face", "limit": 20}
    assert gm("/prossimo").facts == {"cause": "no_turns"}
