"""Every kind of secret roll against every way of reading. The others must read the same whatever the dice showed."""

import pytest

from assistant import Address
from tests.support.looking import all_that_is_read, history, link
from tests.support.table import Table

KINDS = [
    "tiro Percezione per Mirtilla",
    "Scassinare 12 -2",
    "3d6+2",
    "d20+5 contro CD 7",
    "confronto rapido Furtività 12 contro Percezione 11",
    "braccio di ferro FO 13 contro FO 11",
    "ritento Scassinare 9 fino a 3 volte",
    "Spada 14, se colpisco 2d+1",
    "Mirtilla nuota per 10 minuti",
    "scatto per 60 secondi per Mirtilla",
    "tutti tirano Percezione",
]
READINGS = [
    "/storico",
    "/storico Gina",
    "/storico Mirtilla",
    "/statistiche",
    "/esporta",
    "/perche",
    "/perche 2",
    "/segreti",
    "/scheda Mirtilla",
    "/schede",
    "ah no, era a -2",
]
LOW, HIGH = [1, 1, 2, 6, 5, 5] + [2] * 150, [6, 6, 5, 1, 2, 2] + [5, 5, 4] * 50


def evening(make_secret):
    """All that anyone but the GM gets to read. `make_secret(gm)` returns what was said, if anything."""
    table = Table()
    gm, ada, far = table.player("Gina"), table.player("Ada"), table.player("Max", chat="room")
    gm("sono il GM")
    ada("scheda Mirtilla: FO 11, DE 13, IN 12, SA 10, Nuotare 10")
    link(gm, far)
    ada.in_private("/tavolo 2")
    ada("tiro DE", dice=[3, 3, 3])
    secret = make_secret(gm)
    heard = [secret] if secret else []
    for phrase in READINGS:
        heard += [ada(phrase), ada.in_private(phrase), far(phrase, admin=True)]
        if phrase != "ah no, era a -2":
            heard.append(gm(phrase))
    if secret and secret.to("chat:group"):
        for phrase in ("perché?", "/rivela", "/ancora", "ah no, era a -2"):
            heard += [ada(phrase, reply_to=secret), far(phrase, reply_to=secret, admin=True)]
            assert heard[-1].facts == heard[-2].facts == {"cause": "secret"}
        heard += [
            gm("perché?", reply_to=secret),
            gm("ah no, era a -1", reply_to=secret),
            ada("", id=secret.incoming.id),
        ]
    heard += [far("sono il GM", admin=True), far("/segreti"), far("/rivela"), far("/rivela 1"), far("/esporta")]
    heard += [ada("1d6", dice=[4]), ada("/storico"), ada("/annulla")]
    table.assistant.close()
    return all_that_is_read([reply for said in heard for reply in said.replies if reply.to.id != "gina"])


def rolled(said):
    assert said.intent not in ("clarify", "refused", "unknown", "none"), said
    assert "🔒" in said.to("user:gina") + said.to("chat:gina")
    return said


@pytest.mark.parametrize("kind", KINDS)
def test_a_secret_made_in_the_group_shows_only_that_it_was_made(kind):
    low = evening(lambda gm: rolled(gm(f"in segreto {kind}", dice=LOW)))
    assert low == evening(lambda gm: rolled(gm(f"in segreto {kind}", dice=HIGH)))
    assert "Tiro segreto fatto" in low


@pytest.mark.parametrize("kind", KINDS)
def test_a_roll_from_the_gms_private_chat_leaves_no_trace(kind):
    assert evening(lambda gm: rolled(gm.in_private(kind))) == evening(lambda gm: None)


def test_the_gm_alone_gets_the_result(gm, ada):
    said = gm.aside("tiro segreto Percezione per Mirtilla", dice=[2, 5, 6])
    assert said.text == "🔒 Gina · Tiro segreto fatto: lo vede solo il GM."
    assert "2 + 5 + 6 = 13" in said.to("user:gina")


def test_a_player_does_not_see_their_own_secret_roll(gm, ada):
    ada("tiro DE", dice=[3, 3, 3])
    said = ada("tiro segreto Percezione", dice=[2, 5, 6])
    assert [reply.to.id for reply in said.replies if "13" in reply.text] == ["gina"]
    for phrase in ("/perche", "/ancora", "ah no, era a -2"):
        assert ada(phrase).facts == {"cause": "secret"}
    assert ada("/segreti").facts["rolls"] == []
    assert gm("/segreti").facts["rolls"][0]["total"] == 13


def test_with_no_gm_there_is_nobody_to_keep_a_secret(ada):
    assert ada("tiro segreto Percezione").facts == {"cause": "no_gm"}


@pytest.mark.parametrize(
    "phrase", ["tiro segreto Fischiettare per Mirtilla", "tiro segreto Scassinare -12 per Mirtilla"]
)
def test_a_question_or_a_refusal_about_a_secret_is_private(gm, ada, phrase):
    said = gm(phrase)
    assert said.intent in ("clarify", "refused")
    assert said.text == "✉️ Gina · Ti ho risposto in privato."


@pytest.mark.parametrize("where", ["aside", "in_private"])
def test_a_secret_stays_one_once_its_number_is_given(gm, ada, where):
    gm("sono il GM", chat="other")
    gm("tiro segreto Fischiettare per Mirtilla")
    said = getattr(gm, where)("11", dice=[2, 5, 6])
    assert [reply.to.id for reply in said.replies if "13" in reply.text] == ["gina"]
    assert history(ada) == []
    assert len(gm("/segreti").facts["rolls"]) == 1


def test_a_secret_is_revealed_by_its_keeper_even_after_the_role_has_passed(table, gm, ada):
    gm.in_private("tiro Percezione per Mirtilla", dice=[2, 5, 6])
    gm.in_private("1d6")
    gm("/gm Ada")
    table.restart()
    assert ada("/rivela 1").facts == {"cause": "no_secret"}
    assert "2 + 5 + 6 = 13" in gm.in_private("/rivela 1").to("chat:group")
    assert [(roll["number"], roll["total"]) for roll in history(ada)] == [(1, 13)]
    assert len(gm("/segreti").facts["rolls"]) == 1


def test_the_reveal_button_works_from_the_private_message(gm, ada):
    said = gm("tiro segreto 3d6", dice=[2, 5, 6])
    gm("sono il GM", chat="other")
    revealed = gm.press(said, "Rivela", chat="gina", private=True)
    assert "13" in revealed.to("chat:group")
    assert not revealed.to("chat:other")


def test_a_player_cannot_pick_among_private_rolls(gm, ada):
    ada.in_private("/tavolo 2")
    assert ada.in_private("tiro Scassinare").facts["base"] == 14
    assert ada.in_private("/rivela").facts == {"cause": "private_roll"}


def test_a_repeated_id_from_someone_else_gets_only_what_the_group_saw(gm, ada):
    first = gm("tiro segreto 3d6", id="same")
    again = ada("tiro segreto 3d6", id="same")
    assert (again.answer.duplicate, again.facts, again.replies) == (True, {}, first.replies[:1])


def test_an_undeliverable_secret_is_kept_and_never_falls_back_to_the_group(network):
    gm = network.player("Gina")
    gm("sono il GM")
    gm("tiro segreto 1d1000", dice=[777])
    gm("tiro segreto 1d1000", dice=[888])
    private = Address("test", "user", "gina")
    network.assistant.undeliverable(network.assistant.next_reply(private), gone=True)
    sent = network.deliver()
    assert {reply.to.id for reply in sent} == {"group"}
    assert [reply.buttons[0].text for reply in sent if "/segreti" in reply.text] == ["/segreti"]
    assert "777" not in all_that_is_read(sent)
    assert "777" in gm.in_private("/segreti").text
