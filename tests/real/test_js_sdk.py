"""The real `regista serve` in encrypted rooms, with players on matrix-js-sdk who trust signed devices only."""

from contextlib import ExitStack, closing

import pytest

from tests.adapters.matrix.bot import Bot
from tests.adapters.matrix.player import Player, answered, body, replying_to
from tests.adapters.matrix.synapse import Synapse
from tests.real.sdk_player import SdkPlayer


@pytest.fixture(scope="module")
def synapse(tmp_path_factory):
    with Synapse(tmp_path_factory.mktemp("synapse")) as server:
        yield server


@pytest.fixture(scope="module")
def new_player(synapse, tmp_path_factory):
    folder = tmp_path_factory.mktemp("players")
    with ExitStack() as players:
        yield lambda name: players.enter_context(SdkPlayer(synapse.register(name.split()[0]), name, folder))


@pytest.fixture(scope="module")
def gm(new_player):
    return new_player("Gina")


@pytest.fixture(scope="module")
def ada(new_player):
    return new_player("Ada")


@pytest.fixture(scope="module")
def bruno(new_player):
    return new_player("Bruno Rossi")


@pytest.fixture
def bot(synapse, tmp_path):
    with Bot(tmp_path, synapse) as bot:
        yield bot
        assert "Traceback" not in bot.log


def pill(player, separator, text):
    """The arguments of `say` for a tapped name, followed by `text`."""
    link = f'<a href="https://matrix.to/#/{player.user_id}">{player.name}</a>'
    return {
        "text": f"{player.name}{separator}{text}",
        "format": "org.matrix.custom.html",
        "formatted_body": f"{link}{separator}{text}",
        "m.mentions": {"user_ids": [player.user_id]},
    }


def dice(roll):
    """Such as "4 + 6 + 1 = 11"."""
    (line,) = [line for line in body(roll).splitlines() if " = " in line]
    return line


def assert_corrects(correction, roll):
    assert "Correzione" in body(correction)
    assert "Furtività 12 −2 → 10" in body(correction)
    assert "Spada" not in body(correction)
    assert dice(correction) == dice(roll)


def test_the_bot_and_the_players_read_each_other(bot, ada, bruno):
    room = bot.room_with(ada, bruno)
    request = ada.say(room, "tiro Furtività 12")
    for player in (ada, bruno):
        answer = player.answer_to(room, request)
        assert answer["encrypted"]
        assert "Ada · Furtività 12" in body(answer)
        assert not answer["notifies"]
        assert player.unreadable(room) == []


def test_these_players_do_shun_an_unsigned_device(synapse, ada):
    with closing(Player(synapse.register("Ugo"), "Ugo")) as unsigned:
        room = ada.create_room(unsigned.user_id)
        unsigned.join(room)
        unsigned.say(room, "ciao")
        assert ada.wait(lambda: "UNSIGNED_SENDER_DEVICE" in ada.unreadable(room), lambda: ada.unreadable(room))


@pytest.mark.parametrize("separator", [": ", " "], ids=["Element Web", "Element X"])
def test_a_pill_from_the_gm_calls_on_that_player_and_rings_for_them_alone(bot, gm, ada, bruno, separator):
    room = bot.room_with(gm, ada, bruno)
    gm.ask(room, "!gm io")
    request = gm.say(room, **pill(bruno, separator, "tira Furtività 12"))

    call = bruno.answer_to(room, request)
    assert "Furtività" in body(call)
    assert " = " not in body(call), "no dice are rolled"
    assert call["content"]["m.mentions"] == {"user_ids": [bruno.user_id]}
    assert (call["notifies"], call["rings"], call["highlighted"]) == (True, True, True)
    for other in (gm, ada):
        seen = other.answer_to(room, request)
        assert (seen["rings"], seen["highlighted"]) == (False, False)
    assert "Bruno Rossi · Furtività 12" in body(bruno.ask(room, "tiro"))


def test_a_reply_to_an_earlier_roll_corrects_that_roll(bot, ada):
    room = bot.room_with(ada)
    earlier = ada.ask(room, "tiro Furtività 12")
    ada.ask(room, "tiro Spada 14")
    reply = replying_to(earlier["event_id"]) | {"m.mentions": {"user_ids": [bot.user_id]}}
    assert_corrects(ada.ask(room, "era -2", **reply), earlier)


@pytest.mark.parametrize("opened_on", ["result", "request"])
def test_a_thread_on_an_earlier_roll_corrects_that_roll_and_not_a_later_one(bot, ada, opened_on):
    room = bot.room_with(ada)
    earlier = ada.ask(room, "tiro Furtività 12")
    ada.ask(room, "tiro Spada 14")
    root = earlier["event_id"] if opened_on == "result" else answered(earlier)
    correction = ada.ask(room, "era -2", thread=root)
    assert_corrects(correction, earlier)
    relation = correction["content"]["m.relates_to"]
    assert (relation["rel_type"], relation["event_id"]) == ("m.thread", root)


def test_a_secret_sent_before_the_gm_has_joined_the_private_room_is_readable(bot, gm, ada):
    room = bot.room_with(gm, ada)
    gm.ask(room, "!gm io")
    ada.ask(room, "tiro segreto Percezione 12")
    private = gm.wait_for_invite()
    ada.wait(lambda: bot.proxy.count(f"/rooms/{private}/send"), "the secret to be sent")
    gm.join(private)
    assert gm.wait_for_text(private, "Percezione 12", bot.user_id)["encrypted"]
