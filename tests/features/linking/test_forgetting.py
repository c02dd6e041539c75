"""/dimenticami erases a player from the disk, and nobody else."""

import pytest

from tests.support.looking import bytes_on_disk, history, link, rows


@pytest.mark.parametrize("where", ["aside", "in_private"])
def test_nothing_of_the_player_is_left_in_the_files(network, where):
    gm, far = network.player("Gina"), network.player("Max", chat="room")
    zeta = network.player("Zebedea", user="account-4711")
    zeta("sono il GM")
    zeta("tiro segreto Occultismo 12")
    gm("scheda Grog: FO 14")
    zeta("/gm Gina")
    link(gm, far)
    zeta("scheda Quirinella: FO 11, Xilofono 14")
    zeta("tiro Xilofono")
    zeta("salva zampata: 2d+1")
    zeta("tiro Ukulele")
    zeta("tiro Xilofono 9", chat="other")
    zeta.in_private("/tavolo 1")
    zeta.in_private("scheda Privatella: FO 9")
    zeta("sfido Grog a un confronto rapido di FO")
    gm("accetto")
    gm("tutti tirano FO")
    gm("Quirinella perde 2 PF")
    gm("Quirinella, tira DE")
    gm("/storico")
    gm("/esporta")
    far("/scollega", admin=True)
    network.deliver()
    traces = [b"Zebedea", b"Quirinella", b"Privatella", b"Xilofono", b"zampata", b"Ukulele", b"Occultismo"]
    assert all(trace in bytes_on_disk(network) for trace in traces)

    assert getattr(zeta, where)("/dimenticami").facts == {"erased": False}
    assert getattr(zeta, where)("/dimenticami conferma").facts == {"erased": True}
    assert [trace for trace in traces if trace.lower() in bytes_on_disk(network).lower()] == []
    network.deliver()
    network.restart()
    assert b"account-4711" not in bytes_on_disk(network)
    assert len(history(gm)) == 2
    assert gm("tiro FO").facts["base"] == 14
    assert rows(network, "PRAGMA foreign_key_check") == []


def test_asking_erases_nothing_and_can_be_called_off(ada):
    asked = ada("/dimenticami")
    assert not ada.aside("tiro").facts.get("erased")
    assert ada.press(asked, "Lascia stare").facts == {"notice": "cancelled"}
    assert ada("tiro FO").facts["base"] == 11


def test_pressing_someone_elses_button_erases_nobody(ada, bea):
    asked = ada("/dimenticami")
    assert bea.press(asked, "Cancella").facts == {"erased": False}
    assert ada.press(asked, "Cancella").facts == {"erased": True}
    assert bea("tiro FO").facts["base"] == 14
    assert ada("tiro FO").intent == "clarify"


def test_a_forgotten_gm_frees_the_role_and_their_old_messages_do_not_roll_again(gm, ada):
    gm("3d6", id="old")
    gm("/dimenticami conferma")
    assert ada("/gm").facts == {"gm": None}
    assert gm("3d6", id="old").answer.duplicate
    assert history(ada) == []


def test_what_others_read_of_the_player_in_private_is_erased_too(table, gm, ada):
    assert gm.in_private("/scheda Mirtilla").facts["name"] == "Mirtilla"
    ada("/dimenticami conferma")
    assert b"Mirtilla" not in bytes_on_disk(table)
