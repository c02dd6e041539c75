"""Whether someone is still in their groups. Telegram does not always say when a member leaves or is banned."""

import logging
from functools import partial

from cachetools import TTLCache
from telegram import Bot

from adapters.network import TryLater, Undeliverable
from adapters.runtime.retry import stored
from adapters.telegram.errors import translated
from adapters.telegram.ids import NETWORK
from adapters.telegram.reading import is_present
from assistant import Assistant

FRESH_SECONDS = 30
SEATS_REMEMBERED = 10_000
PATIENCE_SECONDS = 3

log = logging.getLogger(__name__)


class Members:
    def __init__(self, bot: Bot, assistant: Assistant) -> None:
        self._bot = bot
        self._assistant = assistant
        self._asked: TTLCache[tuple[str, str], bool] = TTLCache(SEATS_REMEMBERED, FRESH_SECONDS)

    async def left(self, chat: str, user: str) -> None:
        await stored(partial(self._assistant.member_left, NETWORK, chat, user))

    async def verify(self, user: str) -> None:
        """Call it before anything private is read from that person, or sent to them."""
        for chat in await stored(partial(self._assistant.groups_of, NETWORK, user)):
            if (chat, user) not in self._asked:
                if await self._is_in(chat, user):
                    self._asked[chat, user] = True
                else:
                    await self.left(chat, user)

    async def _is_in(self, chat: str, user: str) -> bool:
        """When Telegram does not say, the last thing known holds."""
        try:
            with translated():
                return is_present(await self._bot.get_chat_member(int(chat), int(user), read_timeout=PATIENCE_SECONDS))
        except (TryLater, Undeliverable) as error:
            log.debug("telegram chat %s: cannot check a member: %s", chat, error)
            return True
