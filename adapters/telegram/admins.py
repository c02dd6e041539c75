"""Who administers each group. The whole list is asked for, since only admin bots may ask about one member."""

import logging

from cachetools import TTLCache
from telegram import Bot

from adapters.network import TryLater, Undeliverable
from adapters.telegram.errors import translated

FRESH_SECONDS = 60
CHATS_REMEMBERED = 10_000
PATIENCE_SECONDS = 3

log = logging.getLogger(__name__)


class Admins:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._by_chat: TTLCache[int, set[int]] = TTLCache(CHATS_REMEMBERED, FRESH_SECONDS)

    async def include(self, chat_id: int, user_id: int) -> bool:
        admins = self._by_chat.get(chat_id)
        if admins is None:
            admins = self._by_chat[chat_id] = await self._fetch(chat_id)
        return user_id in admins

    def forget(self, chat_id: int) -> None:
        self._by_chat.pop(chat_id, None)

    async def _fetch(self, chat_id: int) -> set[int]:
        """When Telegram does not say, nobody is an admin: rolls must go on."""
        try:
            with translated():
                members = await self._bot.get_chat_administrators(chat_id, read_timeout=PATIENCE_SECONDS)
        except (TryLater, Undeliverable) as error:
            log.warning("telegram chat %s: cannot list the admins: %s", chat_id, error)
            return set()
        return {member.user.id for member in members}
