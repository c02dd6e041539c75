"""Who is waited for: mentioned on request, and never otherwise."""

import pytest

from tests.support.looking import link


def rung(said):
    return sorted(span.user for reply in said.replies for span in reply.spans if span.user)


def test_nobody_is_waited_for_at_first(gm, ada):
    assert (gm("/attesa").intent, gm("/attesa").facts) == ("pending", {"who": []})


def test_open_calls_are_listed_and_their_players_mentioned_until_they_roll(gm, ada, bea):
    gm("/chiedi Mirtilla Furtività -2")
    gm("/chiedi Grog Spada")
    said = gm("/attesa")
    assert (said.facts["who"], rung(said)) == (["Grog", "Mirtilla"], ["ada", "bea"])
    assert "Mirtilla: Furtività −2" in said.text
    assert ada.press(said, "Tira").facts["effective"] == 10
    assert gm("/attesa").facts["who"] == ["Grog"]


def test_an_overheard_question_rings_nobody(gm, ada):
    gm("/chiedi Mirtilla Furtività")
    said = gm.aside("chi deve ancora tirare?")
    assert (said.facts["who"], rung(said)) == (["Mirtilla"], [])


def test_a_call_of_days_ago_can_be_answered_after_the_reminder(table, gm, ada):
    gm("/chiedi Mirtilla Furtività")
    table.wait(days=3)
    assert gm("/attesa").facts["who"] == ["Mirtilla"]
    assert ada.aside("tiro").facts["effective"] == 12


def test_a_forgotten_call_lapses(table, gm, ada):
    gm("/chiedi Mirtilla Furtività")
    table.wait(days=8)
    assert gm("/attesa").facts["who"] == []


def test_a_fight_waits_for_the_defense_and_the_turn(gm, bea):
    gm("/png Orco: FO 14, DE 14, IN 8, SA 12, Ascia 13 2d da taglio")
    gm("/iniziativa")
    gm("/attacca Orco contro Grog", dice=[3, 3, 3])
    said = gm("/attesa")
    assert (said.facts["who"], rung(said)) == (["Grog", "Orco"], ["bea"])
    assert "Grog: una difesa" in said.text


def test_a_player_on_another_network_is_mentioned_there(table, gm):
    far = table.player("Fara", chat="room", network="matrix")
    link(gm, far)
    far("/scheda Ysolde: FO 9, DE 12, IN 12, SA 10")
    gm("/chiedi Ysolde DE")
    table.deliver("matrix")
    gm("/attesa")
    [copy] = table.deliver("matrix")
    assert [(span.text, span.user) for span in copy.spans if span.user] == [("Ysolde", "fara")]


@pytest.mark.parametrize("text", ["sto aspettando il bus", "manca il sale", "waiting for my pizza lol"])
def test_talk_of_waiting_gets_no_answer(gm, ada, text):
    assert ada.aside(text).intent == "none"
