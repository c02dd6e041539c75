"""A missing number is asked for, and only the right message answers."""

import pytest

ASKS = "tiro Scassinare al buio -5"


@pytest.fixture
def eva(table):
    return table.player("Eva")


def test_a_bare_number_completes_the_request_with_its_modifiers(eva):
    assert eva(ASKS).intent == "clarify"
    said = eva.aside("12", dice=[1, 2, 3])
    assert (said.intent, said.facts["base"], said.facts["effective"]) == ("success_roll", 12, 7)


def test_a_question_is_answered_once(eva):
    asked = eva(ASKS)
    eva.aside("12")
    assert not eva.aside("12").replies
    assert eva("12", reply_to=asked).facts == {"cause": "nothing_open"}


def test_a_bare_answer_lapses_but_a_reply_counts_at_any_later_time(table, eva):
    asked = eva(ASKS)
    table.wait(minutes=6)
    assert not eva.aside("12").replies
    table.wait(days=400)
    table.restart()
    eva("3d6")
    assert eva("12", reply_to=asked).facts["effective"] == 7


def test_nobody_elses_message_is_captured(table, eva):
    asked = eva(ASKS)
    other = table.player("Ugo")
    assert not other.aside("15").replies
    assert other("15", reply_to=asked).facts == {"cause": "not_for_you"}
    assert eva.aside("12").facts["base"] == 12


def test_a_number_in_another_chat_answers_nothing(eva):
    eva(ASKS)
    assert not eva.aside("12", chat="elsewhere").replies
    assert eva.in_private("12").intent != "success_roll"


def test_another_request_ends_the_wait_for_a_bare_number(eva):
    asked = eva(ASKS)
    eva("2d6")
    assert not eva.aside("12").replies
    assert eva("12", reply_to=asked).facts["effective"] == 7


def test_a_reply_answers_its_own_question_and_not_the_latest(eva):
    first = eva(ASKS)
    eva("tiro Furtività -1")
    assert eva("12", reply_to=first).facts["effective"] == 7


def test_repeating_the_skill_with_its_level_keeps_the_modifiers(eva):
    eva(ASKS)
    assert eva("tiro Scassinare 12").facts["effective"] == 7


def test_a_whole_new_request_for_the_same_skill_stands_by_itself(eva):
    eva(ASKS)
    assert eva("tiro Scassinare 12 -1").facts["effective"] == 11


def test_numbers_are_asked_for_one_at_a_time(eva):
    assert eva("confronto rapido FO contro DE").intent == "clarify"
    assert eva.aside("12").intent == "clarify"
    assert eva.aside("14").facts["effective"] == [12, 14]


def test_a_number_for_another_skill_is_not_taken_for_the_answer(eva):
    asked = eva(ASKS)
    assert not eva.aside("Furtività 12").replies
    assert eva("Furtività 12").facts["effective"] == 12
    assert eva("Scassinare 12", reply_to=asked).facts["effective"] == 7


def test_a_feats_numbers_can_come_in_any_order(eva):
    assert eva("scatto per 45 secondi").facts == {"missing": "move"}
    assert eva.aside("SA 11").facts == {"missing": "move"}
    assert eva.aside("5").facts["speed"] == 6


def test_a_button_answers(eva):
    assert eva.press(eva(ASKS), "12").facts["effective"] == 7


def test_a_question_can_be_dropped(eva):
    eva(ASKS)
    assert eva.aside("lascia stare").facts == {"notice": "cancelled"}
    assert not eva.aside("12").replies


def test_talk_that_a_network_repeats_cannot_answer_a_later_question(table, eva):
    eva(ASKS, sent_at=table.now)
    assert not eva.aside("12", sent_at=table.now - 5).replies


def test_an_answer_dated_in_whole_seconds_is_not_taken_for_earlier_talk(table, eva):
    eva(ASKS, sent_at=table.now + 0.7)
    assert eva.aside("12", sent_at=table.now).facts["effective"] == 7


def test_a_queued_question_is_found_by_the_networks_message_id(network):
    eva = network.player("Eva")
    (reply,) = eva(ASKS).replies
    network.assistant.delivered(reply, "4711")
    network.wait(hours=3)
    assert eva("12", reply_to="4711").facts["effective"] == 7
