"""The real `regista serve` on one Synapse, and players on another."""

from contextlib import ExitStack, closing

import pytest

from tests.adapters.matrix.bot import Bot
from tests.adapters.matrix.player import Player, body
from tests.real.federation import federated_pair
from tests.support.serve import wait_until

RESULT = "Percezione 12"
WAITING = "in privato, ma non riesco"


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    with federated_pair(tmp_path_factory.mktemp("federation")) as pair:
        yield pair


@pytest.fixture
def home(servers):
    """The bot's server."""
    return servers[0]


@pytest.fixture
def far(servers):
    return servers[1]


@pytest.fixture
def bot(home, tmp_path):
    with Bot(tmp_path, home) as bot:
        yield bot
        assert "Traceback" not in bot.log


@pytest.fixture
def new_player():
    with ExitStack() as players:
        yield lambda server, name: players.enter_context(closing(Player(server.register(name), name)))


@pytest.mark.parametrize("seconds", [0.1, 0.6])
def test_an_invitation_is_accepted_though_the_inviters_server_is_slow_to_store_it(bot, far, new_player, seconds):
    ada = new_player(far, "Ada")
    with far.slow_to_store_invitations(seconds):
        room = bot.room_with(ada)
    assert set(far.refused_joins(room)) == {403}
    assert "2d6" in body(ada.ask(room, "2d6"))


def test_a_roll_in_an_encrypted_room_is_answered(bot, far, new_player):
    ada, bruno = new_player(far, "Ada"), new_player(far, "Bruno")
    room = bot.room_with(ada, bruno, encrypted=True)
    request = ada.say(room, "tiro Furtività 12")
    for player in (ada, bruno):
        answer = player.answer_to(room, request)
        assert answer["encrypted"]
        assert "Ada · Furtività 12" in body(answer)


@pytest.mark.parametrize("encrypted", [False, True], ids=["plain group", "encrypted group"])
def test_a_secret_waits_in_one_room_for_a_gm_whose_server_is_down(bot, home, far, new_player, encrypted):
    gm, ada = new_player(far, "Gina"), new_player(home, "Ada")
    room = bot.room_with(gm, encrypted=encrypted)
    gm.invite(room, ada.user_id)
    ada.join(room)
    gm.wait_for_member(room, ada.user_id)
    gm.ask(room, "sono il GM")

    with far.down():
        ada.ask(room, f"tiro segreto {RESULT}")
        ada.wait_for_text(room, WAITING, bot.user_id)
        wait_until(lambda: bot.log.count("trying again") >= 3, "more attempts")

    private = gm.wait_for_invite()
    gm.join(private)
    assert gm.wait_for_text(private, RESULT, bot.user_id)["encrypted"]
    assert sorted(bot.api("GET", "/joined_rooms")["joined_rooms"]) == sorted([room, private])
    assert bot.proxy.count("/createRoom") == 1

    ada.ask(room, "1d6")  # A room is answered in order, so no notice is still to come.
    said = [body(event) for event in ada.messages(room, bot.user_id)]
    assert sum(WAITING in text for text in said) == 1
    assert not any(RESULT in text for text in said)
