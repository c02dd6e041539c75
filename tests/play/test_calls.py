"""Called rolls, party rolls and challenges."""

import pytest

from tests.support.looking import history

CALL = "Mirtilla, tira Percezione -2"
CHALLENGE = "sfido Grog a un confronto rapido di FO"


@pytest.mark.parametrize(
    ("answer", "effective"),
    [("tiro", 10), ("tiro Percezione", 10), ("tiro Percezione -2", 10), ("tiro Percezione 15", 13)],
)
def test_a_called_roll_keeps_the_gms_modifier_once(gm, ada, answer, effective):
    assert gm.aside(CALL).intent == "roll_called"
    assert ada.aside(answer).facts["effective"] == effective


def test_a_bare_number_answers_a_call_only_when_it_is_said_to_the_assistant(gm, ada):
    gm.aside(CALL)
    assert ada.aside("15").intent == "none"
    assert ada("15").facts["effective"] == 13


def test_a_called_roll_waits_for_hours_through_other_rolls_and_a_restart(table, gm, ada):
    gm.aside(CALL)
    table.wait(hours=9)
    table.restart()
    assert ada.aside("tiro Scassinare").facts["effective"] == 14
    assert not ada.aside("15").replies
    assert ada.aside("tiro").facts["effective"] == 10
    assert ada.aside("tiro Percezione").facts["effective"] == 12


def test_a_call_shows_its_terms(gm, ada):
    assert "Mirtilla, tira Percezione −2." in gm(CALL).text
    assert "Mirtilla, tira Percezione al buio." in gm("Mirtilla, tira Percezione al buio").text


def test_only_her_player_answers_a_call(gm, ada, bea):
    called = gm(CALL)
    assert bea.press(called, "Tira").facts == {"cause": "not_for_you"}
    assert bea("tiro Percezione").facts["effective"] == 9
    assert ada.press(called, "Tira").facts["effective"] == 10


def test_a_player_without_a_sheet_is_asked_for_the_level(table, gm):
    eva = table.player("Eva")
    eva("3d6")
    gm("Eva, tira Percezione -2")
    assert eva.aside("tiro").intent == "clarify"
    assert eva.aside("11").facts["effective"] == 9


def test_a_call_from_the_gms_private_chat_reaches_the_group(gm, ada):
    called = gm.in_private(CALL)
    assert "Mirtilla" in called.to("chat:group")
    assert ada.press(called, "Tira").facts["effective"] == 10


def test_the_party_rolls_in_one_reply(gm, ada, bea):
    said = gm.aside("tutti tirano Percezione -2", dice=[3, 3, 3, 4, 4, 4])
    assert [(r["who"], r["effective"], r["outcome"]) for r in said.facts["rolls"]] == [
        ("Mirtilla", 10, "success"),
        ("Grog", 7, "failure"),
    ]
    assert len(said.replies) == 1
    assert len(said.text.splitlines()) == 3
    assert history(ada)[-1]["rolls"] == said.facts["rolls"]
    assert "Grog" in ada("perché?", reply_to=said).text


def test_whoever_lacks_the_skill_is_named_and_not_rolled_for(gm, ada, bea):
    bea("scheda Grog: Fischiettare 12")
    said = gm("tutti tirano Fischiettare")
    assert [roll["who"] for roll in said.facts["rolls"]] == ["Grog"]
    assert "Mirtilla" in said.text


def test_a_party_needs_sheets(gm):
    assert gm("tutti tirano Percezione").facts == {"cause": "no_party"}


def test_a_challenge_rolls_nothing_until_it_is_accepted(table, ada, bea):
    issued = ada(CHALLENGE)
    assert history(ada) == []
    assert ada.press(issued, "Accetto").facts == {"cause": "not_for_you"}
    table.restart()
    said = bea.press(issued, "Accetto", dice=[3, 3, 3, 3, 3, 3])
    assert (said.intent, said.facts["effective"], said.facts["winner"]) == ("quick_contest", [11, 14], 1)
    assert bea.press(issued, "Accetto").facts == {"cause": "nothing_open"}


def test_the_challenged_can_answer_with_a_roll_of_their_own(ada, bea):
    assert bea("tiro Spada +1", reply_to=ada(CHALLENGE)).facts["effective"] == [11, 14]


def test_a_challenge_can_be_declined(ada, bea):
    ada(CHALLENGE)
    assert bea.aside("rifiuto").facts == {"notice": "challenge_declined"}
    assert not bea.aside("accetto").replies


def test_each_side_without_a_sheet_is_asked_for_its_own_number(table):
    eva, ugo = table.player("Eva"), table.player("Ugo")
    ugo("3d6")
    assert eva("sfido Ugo a un confronto rapido di FO").intent == "clarify"
    assert eva.aside("12").intent == "roll_called"
    assert ugo.aside("accetto").intent == "clarify"
    assert ugo.aside("9").facts["effective"] == [12, 9]


def test_the_scenes_condition_counts_once_for_each_side(gm, ada, bea):
    gm("condizione buio -2")
    gm("attiva la condizione buio")
    ada(CHALLENGE)
    assert bea("accetto").facts["effective"] == [9, 12]


def test_a_number_does_not_answer_a_call_for_dice(gm, ada):
    gm("/chiedi Mirtilla 1d8")
    assert "1d8" in ada("4").text
    assert ada("tiro").facts["max"] == 8


def test_typing_the_dice_that_were_called_for_closes_the_call(gm, ada):
    gm("/chiama Mirtilla 2d6")
    ada.aside("2d6")
    assert gm("/attesa").facts["who"] == []
