"""Delivery, retries and shutdown, with the real assistant on a network that lives in the test."""

import asyncio
import functools
import re
import sqlite3
from contextlib import closing

import pytest

from adapters.network import SetupError, TryLater, Undeliverable
from adapters.runtime import retry, service
from adapters.runtime.service import Service
from assistant import DATABASE_NAME, Assistant
from tests.adapters.cli.small_network import SmallNetwork, serving, until


def in_loop(test):
    @functools.wraps(test)
    def run(**fixtures):
        asyncio.run(test(**fixtures))

    return run


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(retry, "FIRST_WAIT_SECONDS", 0.001)
    monkeypatch.setattr(retry, "LONGEST_WAIT_SECONDS", 0.016)


def waits(caplog):
    return [record.args[-1] for record in caplog.records if "trying again" in record.msg]


@in_loop
async def test_a_chat_gets_its_replies_once_and_in_order_through_failures():
    network = SmallNetwork(a=[TryLater("502"), TryLater("time-out"), KeyError("unforeseen")])
    async with serving(network):
        asked = [network.say("a", "3d6") for _ in range(10)]
        await until(lambda: len(network.acknowledged) == 10)
    assert network.answered("a") == asked
    assert network.attempts["a"][:4] == [network.sent["a"][0].id] * 4


@in_loop
async def test_waits_double_up_to_a_ceiling_unless_the_server_names_one(caplog):
    network = SmallNetwork(a=[*[TryLater("502")] * 7, TryLater("429", seconds=0.05)])
    async with serving(network):
        network.say("a", "3d6")
        await until(lambda: network.sent["a"])
    *doubling, named = waits(caplog)
    assert doubling == pytest.approx([0.001, 0.002, 0.004, 0.008, 0.016, 0.016, 0.016], rel=0.21)
    assert named == 0.05


@in_loop
async def test_a_stuck_chat_and_a_stuck_network_delay_nobody_else():
    freed = asyncio.Event()
    busy, down = SmallNetwork("busy", stuck=[freed]), SmallNetwork("down", connect=[TryLater("refused"), freed])
    async with serving(down, busy):
        for network, chat in ((down, "a"), (busy, "stuck"), (busy, "stuck"), (busy, "free")):
            network.say(chat, "3d6")
        await until(lambda: busy.sent["free"])
        assert not busy.sent["stuck"]
        assert not down.acknowledged
        freed.set()
        await until(lambda: len(busy.sent["stuck"]) == 2 and down.sent["a"])


@pytest.mark.parametrize("faults", [[Undeliverable("too odd")], [ValueError("unforeseen")] * 4])
@in_loop
async def test_a_reply_that_cannot_be_sent_blocks_nothing(faults):
    network = SmallNetwork(a=list(faults))
    async with serving(network):
        _, second = network.say("a", "3d6"), network.say("a", "3d6")
        await until(lambda: network.sent["a"])
    assert network.answered("a") == [second]


@in_loop
async def test_a_chat_that_is_gone_is_not_tried_again():
    queued = asyncio.Event()
    network = SmallNetwork(a=[queued, Undeliverable("kicked", gone=True)])
    async with serving(network) as (_, assistant):
        for _ in range(5):
            network.say("a", "3d6")
        await until(lambda: len(network.acknowledged) == 5)
        queued.set()
        await until(lambda: not assistant.waiting("small"))
    assert len(network.attempts["a"]) == 2


@in_loop
async def test_what_an_adapter_queues_is_sent_without_waiting_for_a_message():
    network = SmallNetwork()
    async with serving(network) as (_, assistant):
        network.say("a", "3d6")
        await until(lambda: network.sent["a"])
        assistant.notify("small", "b", "joined")
        await until(lambda: network.sent["b"])


@in_loop
async def test_a_closed_private_chat_gets_a_hint_in_the_group_and_never_the_secret():
    network = SmallNetwork(gm=[Undeliverable("never started")])
    async with serving(network):
        network.say("a", "sono il GM", user="gm")
        network.say("a", "tiro segreto Percezione 13", user="gm")
        await until(lambda: any("privat" in reply.text for reply in network.sent["a"][1:]))
    assert not [reply for reply in network.sent["a"] if re.search(r"\d \+ \d", reply.text)]


@in_loop
async def test_a_roll_on_one_network_wakes_the_linked_one():
    here, there = SmallNetwork("here"), SmallNetwork("there")
    async with serving(here, there):
        here.say("a", "/collega", admin=True, user="ada")
        await until(lambda: here.sent["ada"])
        there.say("b", re.search(r"!collega \S+", here.sent["ada"][0].text)[0], admin=True)
        await until(lambda: there.sent["b"])
        here.say("a", "tiro Scassinare 9")
        await until(lambda: any("Scassinare" in reply.text for reply in there.sent["b"]))


@in_loop
async def test_listening_resumes_after_any_error():
    network = SmallNetwork()
    async with serving(network):
        network.interrupt(TryLater("502"))
        network.interrupt(KeyError("unforeseen"))
        asked = network.say("a", "3d6")
        await until(lambda: network.sent["a"])
    assert network.answered("a") == [asked]


@in_loop
async def test_a_message_that_cannot_even_be_stored_is_passed_over():
    network = SmallNetwork()
    async with serving(network):
        asked = [network.say("half a character \ud83d", "3d6"), network.say("a", "3d6")]
        await until(lambda: network.sent["a"])
    assert network.acknowledged == asked


@in_loop
async def test_a_locked_disk_acknowledges_nothing_and_repeats_nothing(tmp_path, caplog):
    sending = asyncio.Event()
    network = SmallNetwork(a=[sending])
    async with serving(network, data_dir=tmp_path):
        first = network.say("a", "3d6")
        await until(lambda: network.attempts["a"])
        with closing(sqlite3.connect(tmp_path / DATABASE_NAME)) as intruder:
            intruder.execute("BEGIN IMMEDIATE")
            sending.set()
            second = network.say("a", "3d6")
            await until(lambda: len(waits(caplog)) >= 4)
            assert network.acknowledged == [first]
        await until(lambda: len(network.acknowledged) == 2)
    assert network.answered("a") == [first, second]


@in_loop
async def test_stopping_sends_what_is_queued_and_hears_no_more():
    slow = asyncio.Event()
    network = SmallNetwork(a=[slow])
    async with serving(network):
        asked = [network.say("a", "3d6") for _ in range(3)]
        await until(lambda: len(network.acknowledged) == 3)
        asyncio.get_running_loop().call_later(0.05, network.say, "a", "3d6")
        asyncio.get_running_loop().call_later(0.05, slow.set)
    assert network.answered("a") == asked
    assert network.closed


@pytest.mark.parametrize("impatient", [False, True])
@in_loop
async def test_what_a_stop_cannot_send_is_sent_at_the_next_start(tmp_path, monkeypatch, impatient):
    monkeypatch.setattr(service, "DRAIN_SECONDS", 3600 if impatient else 0.01)
    before = SmallNetwork(a=[TryLater("429", seconds=3600)])
    async with serving(before, SmallNetwork("down", connect=[asyncio.Event()]), data_dir=tmp_path) as (running, _):
        before.say("a", "3d6")
        await until(lambda: before.attempts["a"])
        if impatient:
            running.stop()
    after = SmallNetwork()
    async with serving(after, data_dir=tmp_path):
        await until(lambda: after.sent["a"])
    assert before.closed
    assert after.attempts["a"] == before.attempts["a"]


@in_loop
async def test_a_login_refused_at_the_start_stops_everything():
    networks = [SmallNetwork("good"), SmallNetwork("bad", connect=[SetupError("set the token")])]
    with pytest.raises(SetupError, match="set the token"):
        await Service(Assistant()).run(networks)
    assert all(network.closed for network in networks)


@in_loop
async def test_a_token_revoked_later_stops_only_its_network_until_none_is_left():
    first, last = SmallNetwork("first", a=[SetupError("first revoked")]), SmallNetwork("last")
    running = asyncio.create_task(Service(Assistant()).run([first, last]))
    first.say("a", "3d6")
    await until(lambda: first.closed)
    last.say("a", "3d6")
    await until(lambda: last.sent["a"])
    last.interrupt(SetupError("last revoked"))
    with pytest.raises(SetupError, match="last revoked"):
        await running
