"""While one network fails, the other goes on; when it recovers, it gets all that it missed, once."""

import pytest

from tests.adapters.bridge.bridge import dice_in
from tests.support.serve import wait_until

MATRIX_FAULTS = {
    "429": ("/send/", 429, {"errcode": "M_LIMIT_EXCEEDED", "retry_after_ms": 300}),
    "503": ("/send/", 503, {}),
    "time-out": ("/send/", "hang", {}),
    "lost answer": ("/send/", "lose", {}),
}
TELEGRAM_FAULTS = {"429": (429, {"retry_after": 1}), "502": (502, {}), "time-out": ("hang", {})}


def rolls(texts):
    return dice_in("\n".join(texts))


@pytest.mark.parametrize("name", MATRIX_FAULTS)
def test_telegram_is_answered_while_matrix_fails(bot, bridge, name):
    path, how, answer = MATRIX_FAULTS[name]
    fault = bot.proxy.fail(path, how, **answer)
    first = bridge.in_group("tiro Scassinare 9")
    wait_until(lambda: fault.hits)
    bridge.bruno.say(bridge.room, "tiro Nuotare 10")
    second = bridge.group_reads("Nuotare 10")
    third = bridge.in_group("tiro Saltare 11")

    fault.lift()
    bridge.room_reads("Saltare 11")
    assert rolls(bridge.all_in_room()) == rolls([first, second, third])


@pytest.mark.parametrize("name", TELEGRAM_FAULTS)
def test_matrix_is_answered_while_telegram_fails(telegram, bridge, name):
    how, parameters = TELEGRAM_FAULTS[name]
    bridge.group_reads("Taverna")
    fault = telegram.fail("sendMessage", how, times=float("inf"), **parameters)
    first = bridge.in_room("tiro Scassinare 9")
    wait_until(lambda: fault.hits)
    bridge.group.say(bridge.ada, "tiro Nuotare 10")
    second = bridge.room_reads("Nuotare 10")
    third = bridge.in_room("tiro Saltare 11")

    fault.lift()
    bridge.group_reads("Saltare 11")
    assert rolls(bridge.all_in_group()) == rolls([first, second, third])


def test_a_synapse_restart_loses_and_repeats_nothing(synapse, bot, bridge):
    unconfirmed = bot.proxy.fail("/send/", "lose")
    before = bridge.in_group("tiro Scassinare 9")
    bridge.room_reads("Scassinare 9")
    synapse.stop()
    try:
        unconfirmed.lift()
        during = bridge.in_group("tiro Nuotare 10")
    finally:
        synapse.start()
    after = bridge.in_room("tiro Saltare 11")
    assert rolls(bridge.all_in_room()) == rolls([before, during, after])
    assert dice_in(bridge.group_reads("Saltare 11")) == dice_in(after)
