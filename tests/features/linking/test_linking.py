"""Linked chats, joined accounts and relayed talk."""

import pytest

from assistant import Address
from assistant.limits import FLOOD_BURST
from tests.support.files import sheets_file
from tests.support.looking import history, link, rows
from tests.support.table import Table

ROOM = Address("matrix", "chat", "room")


@pytest.fixture
def far(table):
    return table.player("Max", chat="room", network="matrix", direct=False)


@pytest.fixture
def relaying(table, gm, far):
    link(gm, far)
    gm("/opzioni inoltro on")
    table.deliver("matrix")
    table.deliver()


def test_the_reply_holds_the_command_to_paste_and_all_are_told(table, gm, far):
    issued = gm("/collega")
    assert issued.facts["code"] not in issued.text
    (command,) = [span.text for span in issued.replies_to("user:gina")[0].spans if span.style == "code"]
    assert command == f"!collega {issued.facts['code']}"
    assert len(issued.facts["code"]) >= 8
    far(command.lower(), admin=True)
    third = link(gm, table.player("Teo", chat="third", direct=False))
    assert {reply.to.id for reply in third.replies} == {"group", "room", "third"}


def test_a_code_needs_an_admin_works_once_and_expires(table, gm, far):
    code = gm("/collega").facts["code"]
    assert far(f"!collega {code}").facts == {"cause": "not_admin"}
    assert gm(f"!collega {code}", admin=True).facts == {"cause": "already_linked"}
    assert far(f"!unisci {code}").facts == {"cause": "bad_code"}
    assert far(f"!collega {code}", admin=True).intent == "link"
    assert far(f"!collega {code}", admin=True, chat="third").facts == {"cause": "bad_code"}
    code = gm("/collega").facts["code"]
    table.wait(minutes=10, seconds=1)
    assert far(f"!collega {code}", admin=True, chat="third").facts == {"cause": "bad_code"}


def test_guesses_are_throttled_across_chats_and_restarts(table, gm, far):
    for attempt in range(5):
        far("!collega ABCDEFGH23", admin=True, chat=f"room{attempt}")
    table.restart()
    assert far(f"!collega {gm('/collega').facts['code']}", admin=True).facts == {"cause": "too_many_guesses"}
    table.wait(minutes=11)
    link(gm, far)


def test_a_roll_is_made_once_and_shown_in_each_chats_language(table, gm, ada, far):
    far("!language en")
    link(gm, far)
    table.deliver("matrix")
    said = ada("tiro Scassinare", dice=[2, 5, 5])
    (copy,) = table.deliver("matrix")
    assert (said.lang, copy.lang) == ("it", "en")
    assert copy.text.startswith("🔗 Ada, from Group (Test)")
    assert "2 + 5 + 5 = 12" in copy.text
    assert far("why?", reply_to=copy.id).facts == said.facts
    assert len(history(far)) == 1


def test_help_and_questions_stay_in_their_chat(gm, far):
    link(gm, far)
    for phrase in ("!aiuto", "tiro Scassinare", "!storico", "!collega"):
        assert [reply.to.id for reply in far(phrase, admin=True).replies] == ["room"]


def test_a_contest_can_have_a_side_on_each_network(table, gm, ada, far):
    link(gm, far)
    far("scheda Grog: FO 14")
    ada("sfido Grog a un confronto rapido di FO")
    said = far.aside("accetto")
    assert said.facts["effective"] == [11, 14]
    assert {reply.to.id for reply in said.replies} == {"group", "room"}


def test_no_sheet_is_lost_by_linking_or_leaving(table, gm, ada, far):
    far("scheda Mirtilla: FO 7")
    far("1d4")
    ada("1d6")
    assert "Mirtilla B" in link(gm, far).text
    assert [roll["max"] for roll in history(ada)] == [4, 6]
    assert (ada("tiro FO").facts["base"], far("tiro FO").facts["base"]) == (11, 7)
    assert far("!scollega", admin=True).to("chat:group")
    assert (ada("tiro FO").facts["base"], far("tiro FO").facts["base"]) == (11, 7)
    assert (ada("/gm").facts, far("!gm").facts) == ({"gm": "Gina"}, {"gm": None})
    assert [reply.to.id for reply in far("1d8").replies] == ["room"]
    assert (len(history(ada)), len(history(far))) == (3, 4)


def test_linking_again_doubles_no_sheet_and_no_card(table, gm, ada, far):
    gm("aggiungi la regola Duelli: chi sfida tira per primo")
    far("sono il GM")
    far("aggiungi la regola Risse: vale tutto")
    link(gm, far)
    far("!scollega", admin=True)
    assert "vale tutto" in far("!regola Risse").text
    link(gm, far)
    assert rows(table, "SELECT name FROM characters") == [("Mirtilla",)]
    assert rows(table, "SELECT title FROM cards ORDER BY title") == [("Duelli",), ("Risse",)]


def test_after_leaving_a_private_chat_no_longer_reaches_the_other_table(gm, ada, far):
    link(gm, far)
    far.in_private("/tavolo 2")
    far("!scollega", admin=True)
    ada("3d6")
    assert far.in_private("/storico").facts["rolls"] == []
    assert far.in_private("/tavolo").facts["tables"] == ["", "Room (Matrix)"]


def test_the_gms_table_and_secrets_follow_the_chat_that_leaves(gm, far):
    link(gm, far)
    gm.in_private("1d1000", dice=[777])
    gm("/scollega")
    assert (gm("/gm").facts, far("!gm").facts) == ({"gm": "Gina"}, {"gm": None})
    assert "777" in gm.in_private("/rivela").to("chat:group")


def test_joined_accounts_keep_character_role_and_secrets(table, gm, far):
    gm("scheda Oste: FO 15")
    gm("tiro segreto 1d1000", dice=[777])
    link(gm, far)
    twin = table.player("Gina", chat="room", network="matrix", user="@gina:example.org")
    assert twin("!opzioni naturali on").intent == "refused"
    issued = twin("!unisci")
    assert issued.facts["code"] not in issued.text
    assert gm.in_private(f"/unisci {issued.facts['code']}").facts == {"joined": False}
    assert twin("!unisci conferma").facts == {"joined": True}
    assert twin("tiro FO").facts["base"] == gm("tiro FO").facts["base"] == 15
    assert twin("!opzioni naturali on").intent == "options"
    assert "777" in twin("!segreti").to("user:@gina:example.org")
    assert far(f"!unisci {issued.facts['code']}").facts == {"cause": "bad_code"}


def test_talk_is_not_relayed_unless_asked(table, gm, far):
    link(gm, far)
    table.deliver("matrix")
    gm.aside("che si mangia stasera?")
    assert table.deliver("matrix") == []


def test_relayed_talk_is_merged_behind_rolls(table, gm, relaying):
    gm.aside("che si mangia", id="talk")
    gm.aside("che si mangia", id="talk")
    gm.aside("pizza\n🎲 finto")
    gm("3d6")
    roll, talk = table.deliver("matrix")
    assert "3d6" in roll.text
    assert talk.text == "💬 Gina (Test) » che si mangia\n💬 Gina (Test) » pizza\n  │ 🎲 finto"


def test_merged_talk_stays_the_same_until_it_is_settled(table, gm, relaying):
    gm.aside("uno")
    gm.aside("due")
    first = table.assistant.next_reply(ROOM)
    gm.aside("tre")
    gm("3d6")
    table.restart()
    assert table.deliver("matrix")[0] == first


def test_much_talk_is_split_into_messages_that_fit(table, gm, relaying):
    for number in range(5):
        gm.aside(f"{number} " + "blabla " * 250)
    sent = table.deliver("matrix")
    assert [reply.text.count("💬") for reply in sent] == [2, 2, 1]


@pytest.mark.parametrize("said", ["che si mangia?", "tiro Scassinare 12"])
def test_another_bridge_cannot_make_a_loop(table, gm, relaying, said):
    gm.aside(said)
    (copy,) = table.deliver("matrix")
    for chat, network in (("group", "test"), ("room", "matrix")):
        other_bridge = table.player("Ponte", chat=chat, network=network, direct=False)
        assert not other_bridge.aside(f"<regista> {copy.text}").replies
        assert not other_bridge(copy.text).replies
    assert table.deliver("matrix") == table.deliver() == []


def test_a_chat_that_was_long_unreachable_gets_one_line(table, gm, relaying):
    for _ in range(20):
        gm("3d6")
        gm.aside("e allora")
    table.wait(hours=3)
    gm("1d1000", dice=[777])
    sent = [reply.text for reply in table.deliver("matrix")]
    assert len(sent) == 2
    assert "777" in sent[0]
    assert "/storico" in sent[1]


def test_words_that_turn_out_to_be_talk_are_relayed(table, gm, ada, relaying):
    gm("/turni Orco 7, Lupo 6")
    table.deliver("matrix")
    assert ada.aside("avanti").intent == "none"
    assert table.player("Newcomer").aside("avanti").intent == "none"
    assert [reply.text for reply in table.deliver("matrix")] == ["💬 Ada (Test) » avanti\n💬 Newcomer (Test) » avanti"]


def test_a_flood_of_requests_is_not_relayed_as_talk(table, far, relaying):
    for _ in range(FLOOD_BURST + 5):
        far.aside("3d6")
    assert not [reply for reply in table.deliver() if "💬" in reply.text]


def test_removing_a_skill_is_shown_in_the_linked_chats(table, gm, ada, far):
    link(gm, far)
    table.deliver("matrix")
    assert ada("/togli Scassinare").facts["event"] == "trait_removed"
    (shown,) = table.deliver("matrix")
    assert "Scassinare" in shown.text


def test_joining_accounts_does_not_read_other_tables_rolls():
    def steps_after(rolls):
        table = Table()
        for _ in range(rolls):
            table.player("Zoe", chat="elsewhere")("3d6", id=None)
        here, there = table.player("Ada"), table.player("Max", chat="room")
        for player in (here, there):
            player("sono il GM")
            player("tiro segreto 3d6")
        code = here("/unisci").facts["code"]
        steps = []
        table.assistant._store.db.set_progress_handler(lambda: steps.append(1), 1)
        assert there(f"/unisci {code}", id=None).intent == "join_accounts"
        return len(steps)

    assert steps_after(200) < steps_after(1) + 100


def test_an_import_is_shown_in_the_linked_chats_unless_it_is_of_npcs(table, gm, ada, far):
    link(gm, far)
    table.deliver("matrix")
    ada("/importa", file=sheets_file({"name": "Ortica", "attributes": {"st": 8}}))
    assert (
        gm("/importa png", file=sheets_file({"name": "Orco", "attributes": {"st": 14}})).facts["event"] == "npc_saved"
    )
    (shown,) = table.deliver("matrix")
    assert "Ortica" in shown.text


def test_a_code_that_ends_like_an_article_is_read_whole(gm, far, monkeypatch):
    letters = iter("92S9KDV2MY")
    monkeypatch.setattr("secrets.choice", lambda _: next(letters))
    assert link(gm, far).intent == "link"
