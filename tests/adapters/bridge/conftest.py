import pytest

from tests.adapters.bridge.bridge import Bridge
from tests.adapters.matrix.bot import Bot
from tests.adapters.matrix.conftest import bruno, new_player, synapse  # noqa: F401
from tests.adapters.telegram.stand_in import BotApi


@pytest.fixture(scope="module")
def telegram():
    with BotApi(privacy=False) as api:
        yield api


@pytest.fixture(scope="module")
def bot(synapse, telegram, tmp_path_factory):  # noqa: F811
    settings = {"telegram_token": telegram.token, "telegram_api_url": telegram.url}
    with Bot(tmp_path_factory.mktemp("bridge"), synapse, **settings) as bot:
        yield bot
        assert "Traceback" not in bot.log


@pytest.fixture
def bridge(bot, telegram, bruno):  # noqa: F811
    yield Bridge(bot, telegram, bruno)
    bot.proxy.lift_all()
