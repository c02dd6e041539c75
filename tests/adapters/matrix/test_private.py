"""Private chats, and where a secret may go, through the real `regista serve`."""

import pytest

from tests.adapters.matrix.player import body
from tests.support.serve import wait_until

SECRET = "tiro segreto Percezione 12"
RESULT = "Percezione 12"


@pytest.fixture
def table(bot, ada, bruno):
    room = bot.room_with(ada, bruno)
    ada.ask(room, "sono il GM")
    return room


def results_in(player, room, bot):
    player.sync()
    return [event for event in player.messages(room, bot.user_id) if RESULT in body(event)]


@pytest.mark.parametrize("encrypted", [False, True])
def test_all_that_is_said_in_a_direct_chat_is_answered_unlike_in_a_table_of_one(bot, ada, encrypted):
    direct, table = bot.direct_room(ada, encrypted=encrypted), bot.room_with(ada)
    assert ada.ask(direct, "che tempo fa a Roma")["encrypted"] == encrypted
    assert bot.ignores(ada, table, ada.say(table, "che tempo fa a Roma"))


def test_the_bot_opens_one_encrypted_direct_chat_for_secrets(synapse, bot, ada, bruno, table):
    opened_before = bot.proxy.count("/createRoom")
    ada.ask(table, SECRET)
    direct = ada.wait_for_invite()
    ada.join(direct)
    assert ada.wait_for_text(direct, RESULT, bot.user_id)["encrypted"]
    ada.ask(table, "tiro segreto Furtività 11")
    ada.wait_for_text(direct, "Furtività 11", bot.user_id)

    assert bot.proxy.count("/createRoom") == opened_before + 1
    assert bot.api("GET", f"/user/{bot.user_id}/account_data/m.direct")[ada.user_id] == [direct]
    assert not results_in(bruno, table, bot)


def test_a_secret_goes_to_the_direct_chat_that_the_gm_uses(bot, ada, table):
    direct = bot.direct_room(ada, name="Segreti")
    bot.direct_room(ada)
    ada.ask(direct, "1d6")
    ada.ask(table, SECRET)
    assert "m.relates_to" not in ada.wait_for_text(direct, RESULT, bot.user_id)["content"]


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        ("m.room.member/{bruno}", {"membership": "invite"}),
        ("m.room.history_visibility", {"history_visibility": "world_readable"}),
        ("m.room.join_rules", {"join_rule": "public"}),
    ],
    ids=["invitation", "world-readable", "public"],
)
def test_a_secret_shuns_a_direct_chat_that_was_opened_to_others_while_it_waited(bot, ada, bruno, table, kind, content):
    spoiled = bot.direct_room(ada)
    outage = bot.proxy.fail(f"/rooms/{spoiled}/state", "hang")
    ada.ask(table, SECRET)
    wait_until(lambda: outage.hits)
    ada.api("PUT", f"/rooms/{spoiled}/state/{kind.format(bruno=bruno.user_id)}", content)
    outage.lift()

    fresh = ada.wait_for_invite()
    ada.join(fresh)
    ada.wait_for_text(fresh, RESULT, bot.user_id)
    assert not results_in(ada, spoiled, bot)


def test_an_answer_asked_for_in_private_does_not_reach_a_guest_that_the_sync_has_yet_to_show(bot, ada, bruno):
    spoiled = bot.direct_room(ada)
    outage = bot.proxy.fail(f"/rooms/{spoiled}/send", 429, retry_after_ms=250)
    ada.say(spoiled, f"tiro {RESULT}")
    wait_until(lambda: outage.hits)
    stalled_sync = bot.proxy.fail("/sync", "hang")
    ada.say(spoiled, "this ends the sync that is under way", msgtype="m.notice")
    wait_until(lambda: stalled_sync.hits)
    ada.invite(spoiled, bruno.user_id)
    fresh = ada.wait_for_invite()
    bot.proxy.lift_all()
    ada.join(fresh)
    ada.wait_for_text(fresh, RESULT, bot.user_id)
    assert not results_in(ada, spoiled, bot)


def test_a_secret_that_cannot_be_delivered_is_kept_and_never_falls_back_to_the_room(bot, ada, table):
    refusal = bot.proxy.fail("/createRoom", 403, errcode="M_FORBIDDEN")
    ada.ask(table, SECRET)
    ada.wait_for_text(table, "!segreti", bot.user_id)
    assert refusal.hits
    assert not results_in(ada, table, bot)
    assert "Percezione" in body(ada.ask(bot.direct_room(ada), "!segreti"))
