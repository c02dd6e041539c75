"""Telegram limits, fails or stalls, and every roll still arrives."""

import pytest

from tests.adapters.telegram.checks import assert_silent

ROLL = "/tira 20d1000"


@pytest.mark.parametrize("how", [500, 502])
def test_a_failed_send_is_retried_with_the_same_text(api, group, ada, how):
    fault = api.fail("sendMessage", how, chat=group, times=2)
    sent = group.ask(ada, ROLL)
    assert [call.fields for call in fault.hits] == [sent.fields] * 2


def test_a_send_whose_answers_are_all_lost_is_repeated_once_and_marked(api, group, ada):
    api.fail("sendMessage", "lose", chat=group, times=2)
    first, (mark, _, second) = group.ask(ada, ROLL).text, group.next().text.partition("\n")
    assert (mark[0], second) == ("🔁", first)
    assert_silent(group, ada)


def test_a_send_that_times_out_is_retried_and_meanwhile_holds_up_no_other_chat(api, group, ada):
    fault = api.fail("sendMessage", "hang", chat=group)
    group.say(ada, ROLL)
    api.wait_for(lambda: fault.hits)
    api.private(ada).ask(ada, ROLL)
    assert not group.sent
    assert group.next().fields["text"].endswith(fault.hits[0].fields["text"])


def test_a_bad_request_is_not_retried_like_a_network_error(api, group, ada):
    api.fail("sendMessage", 400, chat=group, description="Bad Request: not enough rights to send text messages")
    group.say(ada, ROLL)
    assert_silent(group, ada)


def test_the_wait_that_telegram_asks_for_is_honoured(api, group, ada):
    fault = api.fail("sendMessage", 429, chat=group, retry_after=1)
    assert group.ask(ada, ROLL).at >= fault.hits[0].at + 1


def test_a_rate_limited_chat_pauses_no_other(api, group, ada):
    fault = api.fail("sendMessage", 429, chat=group, retry_after=3600)
    group.say(ada, ROLL)
    api.wait_for(lambda: fault.hits)
    assert api.group().ask(ada, ROLL).text
    assert len(api.calls_of("sendMessage", group)) == 1


def test_a_burst_is_answered_in_order_and_paced(api, group, ada):
    asked = [group.say(ada, ROLL)["message_id"] for _ in range(6)]
    first_heard = api.wait_for(lambda: api.calls_of("getChatAdministrators", group))[0].at
    assert [group.next().answers for _ in asked] == asked
    assert group.sent[5].at >= first_heard + 1


def test_a_stalled_download_holds_up_only_its_chat_and_stays_unconfirmed(api, group, ada, bruno):
    fault = api.fail("download", "hang", times=99)
    stalled = group.say(ada, "/importa", document=("a.gcs", b"{}"))
    behind = group.say(ada, ROLL)
    api.wait_for(lambda: fault.hits)
    api.private(bruno).ask(bruno, ROLL)
    assert api.updates[0]["message"] == stalled
    assert not group.sent
    fault.lift()
    assert [group.next().answers, group.next().answers] == [stalled["message_id"], behind["message_id"]]


@pytest.mark.parametrize(("how", "options"), [(409, {}), (502, {}), ("lose", {}), (429, {"retry_after": 1})])
def test_polling_outlasts_a_fault(api, serve, group, ada, how, options):
    fault = api.fail("getUpdates", how, **options)
    group.ask(ada, ROLL)
    api.wait_for(lambda: fault.hits)
    assert_silent(group, ada)
    assert how != 409 or "another program reads this bot's messages" in serve.log


def test_update_ids_may_start_again_lower_after_a_quiet_time(api, group, ada):
    api.longest_poll = 0.1
    group.ask(ada, ROLL)
    api.wait_until_confirmed()
    api.wait_for(lambda: "offset" not in api.calls_of("getUpdates")[-1].fields, "a poll with no offset")
    api.longest_poll = 50
    api.next_update_id = 7
    assert_silent(group, ada)
