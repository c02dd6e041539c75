"""What becomes of sheets, conditions and luck when chats or accounts are joined and parted."""

import pytest


@pytest.fixture
def carla(table):
    """Plays another Mirtilla, in another chat."""
    carla = table.player("Carla", chat="other", admin=True, lang="it")
    for phrase in ("scheda Mirtilla: FO 8", "salva colpo: 1d", "condizione nebbia -2", "3d6"):
        assert carla(phrase).intent != "refused"
    return carla


def link(first, second):
    assert second(f"/collega {first('/collega', admin=True).facts['code']}").intent == "link"


def test_linking_loses_nothing(ada, carla):
    ada("condizione buio -5")
    ada("3d6")
    link(ada, carla)
    assert sorted(ada("/schede").facts["names"]) == ["Mirtilla", "Mirtilla B"]
    assert [player("tiro FO", dice=[3, 3, 3]).facts["base"] for player in (ada, carla)] == [11, 8]
    assert carla("/condizioni").facts["conditions"] == {"buio": -5, "nebbia": -2}
    assert carla("/salvati").facts["rolls"] == {"colpo": "1d"}
    assert ada("/statistiche").facts["rolls"] == 2
    assert ada("/annulla").facts["cause"] == "nothing_to_undo"


def test_linked_chats_hear_of_a_change(ada, carla):
    link(ada, carla)
    assert "−2 → 8/10" in ada("perdo 2 PF").to("chat:other")


def test_a_chat_that_leaves_has_sheets_of_its_own(ada, carla):
    link(ada, carla)
    carla("/scollega")
    assert carla("perdo 2 PD").facts["hp"] == 6
    assert carla("/condizioni").facts["conditions"] == {"nebbia": -2}
    assert ada("/scheda").facts["hp"] == 11


def test_joined_accounts_share_a_character_and_their_luck(table, ada):
    other = table.player("Ada", user="ada2")
    for account in (ada, other):
        account("3d6")
    other.in_private(f"/unisci {ada.in_private('/unisci').facts['code']}")
    ada.in_private("/unisci conferma")
    assert other("perdo 2 PF").facts["name"] == "Mirtilla"
    assert [player["rolls"] for player in ada("/statistiche").facts["players"]] == [2]


def test_a_forgotten_players_sheet_cannot_be_brought_back(ada, gm):
    gm("ordine di turno: Lupo 5")
    gm("elimina la scheda di Mirtilla")
    ada("/dimenticami conferma")
    assert gm("/turni").facts["order"] == ["Lupo"]
    assert gm("/annulla").facts["undone"] == "turns"
    assert gm("/annulla").facts["cause"] == "nothing_to_undo"
