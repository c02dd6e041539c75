"""Repeats, restarts, errors, floods, outages and chats that come and go."""

import pytest

from assistant import Address, catalog
from tests.support.looking import history, link, rows

GROUP = Address("test", "chat", "group")


@pytest.fixture
def eva(network):
    return network.player("Eva")


def test_a_repeat_gets_the_first_answer_even_after_a_restart(network, eva):
    first = eva("10d100", id="1")
    network.restart()
    again = eva("10d100", id="1")
    assert (again.answer.duplicate, again.facts, again.replies) == (True, first.facts, first.replies)
    assert network.deliver() == list(first.replies)
    assert not eva("10d100", id="1", chat="other").answer.duplicate


def test_replies_wait_in_order_until_they_are_settled(network, eva):
    first, second = eva("1d4", thread="7").replies[0], eva("1d6").replies[0]
    assert (first.answers, first.thread) == ("m1", "7")
    assert network.assistant.next_reply(GROUP) == first
    network.restart()
    assert network.assistant.waiting("test") == [GROUP]
    assert network.assistant.next_reply(GROUP) == first
    network.assistant.undeliverable(first)
    assert network.deliver() == [second]
    assert network.assistant.waiting("test") == []


def test_delivery_is_woken_for_queued_replies_alone(network, eva):
    woken = []
    network.assistant.on_queued = woken.append
    eva("1d6", direct=True)
    eva("1d6")
    assert woken == ["test"]


def test_a_message_that_raises_gets_an_apology_and_keeps_nothing(network, eva, monkeypatch, caplog):
    eva("/scheda Eva: FO 10 DE 10 IN 10 SA 10")
    network.deliver()
    network.expects_errors = True
    with monkeypatch.context() as patch:
        patch.setattr(catalog.GAME, "after_roll", [lambda *_: 1 / 0])
        said = eva("tiro Scassinare 12", id="bad")
    assert said.intent == "error"
    assert [reply.text for reply in network.deliver()] == [said.text]
    assert "ZeroDivisionError" in caplog.text
    assert "Scassinare" not in caplog.text
    assert eva("tiro Scassinare 12", id="bad").answer.duplicate
    assert history(eva) == []


def test_a_flood_gets_one_warning_and_then_silence_for_a_while(network, eva):
    intents = [eva("1d6").intent for _ in range(40)]
    assert intents == ["dice"] * 30 + ["notice"] + ["none"] * 9
    assert network.player("Ugo")("1d6").intent == "dice"
    network.wait(seconds=61)
    assert eva("1d6").intent == "dice"


def test_talk_the_pipe_and_a_backlog_are_no_flood(network, eva):
    for _ in range(40):
        eva.aside("che bella serata")
        assert eva("1d6", direct=True).intent == "dice"
    assert {eva("1d6", sent_at=network.now - 600 + 10 * n).intent for n in range(50)} == {"dice"}


def test_a_backlog_that_arrives_room_by_room_is_no_flood(network, eva):
    eva("1d6", sent_at=network.now)
    assert eva("1d6", chat="other", sent_at=network.now - 600).intent == "dice"


def test_after_a_long_outage_a_chat_is_told_once_and_nothing_is_rolled(network, eva):
    for _ in range(2):
        network.wait(days=1)
        assert not eva.aside("ci sei?", sent_at=network.now - 9000).replies
        intents = [eva("1d6", sent_at=network.now - 8000 + n).intent for n in range(3)]
        network.restart()
        assert [*intents, eva("1d6", sent_at=network.now - 7000).intent] == ["notice", "none", "none", "none"]
    assert history(eva) == []


def test_a_chat_that_removed_the_assistant_is_left_alone_until_it_is_back(network, eva):
    far = network.player("Max", chat="room")
    eva("scheda Mirtilla: FO 11")
    link(eva, far)
    network.deliver()
    network.assistant.leave_chat("test", "group")
    far("1d6")
    assert {reply.to.id for reply in network.deliver()} == {"room"}
    network.assistant.notify("test", "group", "joined")
    assert far("1d6").to("chat:group")
    assert eva("tiro FO").facts["base"] == 11


@pytest.mark.parametrize("seen_first", [False, True])
def test_a_chat_that_changes_its_id_keeps_everything(network, eva, seen_first):
    eva("sono il GM")
    eva("scheda Mirtilla: FO 11")
    eva("/lingua en")
    network.deliver()
    waiting = eva("1d6", id="1")
    if seen_first:
        eva("/aiuto", chat="super", direct=True)
    for _ in range(3):
        network.assistant.move_chat("test", "group", "super")
    assert [(reply.to.id, reply.text, reply.answers) for reply in network.deliver()] == [("super", waiting.text, None)]
    assert eva("1d6", id="1").answer.duplicate
    eva("1d6", id="late")
    said = eva("tiro FO", chat="super", id="1")
    assert (said.facts["base"], said.lang, len(said.replies)) == (11, "en", 1)
    assert eva.in_private("tiro FO").facts["base"] == 11


def test_chats_never_seen_can_be_moved_and_left(network):
    network.assistant.move_chat("test", "a", "b")
    network.assistant.leave_chat("test", "c")
    assert rows(network, "SELECT * FROM chats") == []


def test_a_notice_is_in_the_language_hinted_at(network):
    network.assistant.notify("test", "group", "joined_with_privacy", "en-GB")
    (reply,) = network.deliver()
    assert "privacy mode" in reply.text


def test_cursors_survive_a_restart(table):
    assert table.assistant.cursor("offset") is None
    table.assistant.set_cursor("offset", "1")
    table.assistant.set_cursor("offset", "2")
    table.restart()
    assert table.assistant.cursor("offset") == "2"


def test_bookkeeping_is_pruned_and_history_is_not(network, eva):
    eva("/collega", admin=True)
    eva("1d6")
    network.deliver()
    eva("1d8")
    network.wait(days=91)
    eva("/storico", id=None, direct=True)
    for name in ("handled", "posts", "outbox", "codes"):
        assert rows(network, f"SELECT * FROM {name}") == []
    assert len(history(eva)) == 2
