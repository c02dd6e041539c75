from contextlib import ExitStack, closing

import pytest

from tests.adapters.matrix.bot import Bot
from tests.adapters.matrix.player import Player
from tests.adapters.matrix.synapse import Synapse


@pytest.fixture(scope="session")
def synapse(tmp_path_factory):
    with Synapse(tmp_path_factory.mktemp("synapse")) as server:
        yield server


@pytest.fixture(scope="session")
def shared_bot(synapse, tmp_path_factory):
    with Bot(tmp_path_factory.mktemp("bot"), synapse) as bot:
        yield bot


@pytest.fixture
def bot(shared_bot):
    """Running, and shared between tests: never stop it."""
    start = len(shared_bot.log)
    yield shared_bot
    shared_bot.proxy.lift_all()
    print(shared_bot.log[start:])
    assert "Traceback" not in shared_bot.log[start:]


@pytest.fixture
def own_bot(synapse, tmp_path):
    with Bot(tmp_path, synapse) as bot:
        yield bot
        assert "Traceback" not in bot.log


@pytest.fixture
def new_player(synapse):
    with ExitStack() as players:
        yield lambda name, account=None: players.enter_context(closing(Player(account or synapse.register(name), name)))


@pytest.fixture
def ada(new_player):
    return new_player("Ada")


@pytest.fixture
def bruno(new_player):
    return new_player("Bruno")
