"""Restarts, gaps, lost answers and rate limits, through the real `regista serve`."""

import sqlite3
from contextlib import closing

from assistant import DATABASE_NAME
from tests.adapters.matrix.bot import Bot
from tests.adapters.matrix.player import answered, body
from tests.support.serve import wait_until


def answered_in_order(player, room, bot):
    return [answered(event) for event in player.messages(room, bot.user_id) if answered(event)]


def test_a_gap_is_answered_in_order_and_quiet_rooms_are_still_known(own_bot, ada, bruno):
    bot = own_bot
    busy, quiet = bot.room_with(ada, encrypted=True), bot.room_with(ada, encrypted=True)
    requests = [ada.say(busy, "1d4")]
    ada.answer_to(busy, requests[0])
    assert bot.stop() == 0
    for number in range(75):
        event_id = ada.say(busy, "che serata" if number % 10 else f"1d6+{number}")
        requests += [] if number % 10 else [event_id]
    invited_meanwhile = bruno.create_room(bot.user_id)
    bot.start()

    ada.answer_to(busy, requests[-1])
    assert answered_in_order(ada, busy, bot) == requests
    assert bot.proxy.count("/messages") >= 2
    assert "in privato" in body(ada.ask(quiet, "!collega")), "the creator is still an admin"
    assert len(ada.messages(quiet, bot.user_id)) == 2, "no second greeting"
    bot.wait_for_greeting(bruno, invited_meanwhile)


def test_a_first_start_does_not_answer_the_past(synapse, tmp_path, ada, new_player):
    account = synapse.register("regista")
    room = ada.create_room(account.user_id)
    new_player("Regista", account).join(room)
    old = ada.say(room, "!tira 3d6")
    with Bot(tmp_path, synapse, account) as bot:
        assert bot.ignores(ada, room, old)


def test_a_message_that_was_synced_but_not_committed_survives_a_crash(own_bot, ada):
    bot = own_bot
    room = bot.room_with(ada)
    ada.ask(room, "1d4")
    with closing(sqlite3.connect(bot.data_dir / DATABASE_NAME, timeout=60)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        request = ada.say(room, "2d6")
        syncs = bot.proxy.count("/sync")
        ada.say(room, "ci sei?")
        wait_until(lambda: bot.proxy.count("/sync") > syncs)
        bot.wait_for_log("trying again")
        bot.kill()
    bot.start()
    ada.ask(room, "1d8")
    assert len(ada.answers(room, request)) == 1


def test_a_room_that_is_behind_holds_the_token_back_but_not_other_rooms(own_bot, ada):
    bot = own_bot
    slow, other = bot.room_with(ada), bot.room_with(ada)
    download = bot.proxy.fail("/media/download", "hang")
    request = ada.send_file(slow, "scheda.gcs", b"{}", caption="!importa")
    later = [ada.say(other, "1d6"), ada.say(other, "1d8")]
    ada.answer_to(other, later[-1])
    bot.kill()
    download.lift()
    bot.start()
    assert ada.answer_to(slow, request)
    last = ada.ask(other, "1d10")
    assert answered_in_order(ada, other, bot) == [*later, answered(last)]


def test_a_send_whose_answer_is_lost_arrives_once_even_across_a_crash(own_bot, ada):
    bot = own_bot
    room = bot.room_with(ada, encrypted=True)
    ada.ask(room, "1d4")
    lost = bot.proxy.fail("/send/", "lose")
    request = ada.say(room, "3d6")
    wait_until(lambda: len(lost.hits) >= 3)
    bot.kill()
    lost.lift()
    bot.start()
    ada.ask(room, "1d6")
    assert len(ada.answers(room, request)) == 1


def test_a_rate_limit_is_honoured_and_stalls_nothing_else(bot, ada):
    limited, other = bot.room_with(ada), bot.room_with(ada)
    limit = bot.proxy.fail(f"/rooms/{limited}/send", 429, errcode="M_LIMIT_EXCEEDED", retry_after_ms=700)
    requests = [ada.say(limited, "1d6"), ada.say(limited, "1d8")]
    wait_until(lambda: len(limit.hits) >= 2)
    assert "2d6" in body(ada.ask(other, "2d6"))
    bot.wait_for_log(f"message {requests[1]}: dice")
    limit.lift()
    ada.answer_to(limited, requests[1])
    assert answered_in_order(ada, limited, bot) == requests
    assert limit.hits[1] - limit.hits[0] >= 0.7
