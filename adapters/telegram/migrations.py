"""A group that becomes a supergroup gets a new id, and its table must follow."""

from cachetools import TTLCache

from adapters.runtime.retry import stored
from adapters.telegram.ids import NETWORK
from assistant import Assistant

JUST_SECONDS = 60
MOVES_REMEMBERED = 1000


class Migrations:
    def __init__(self, assistant: Assistant) -> None:
        self._assistant = assistant
        self._just_made: TTLCache[int, bool] = TTLCache(MOVES_REMEMBERED, JUST_SECONDS)

    def has_just_made(self, chat_id: int) -> bool:
        return chat_id in self._just_made

    async def record(self, old: int, new: int) -> None:
        def move() -> None:
            self._assistant.move_chat(NETWORK, str(old), str(new))
            self._assistant.set_cursor(_cursor(old), str(new))

        self._just_made[new] = True
        await stored(move)

    async def current(self, chat_id: int) -> int:
        """Messages from the old chat may still be on their way when the move is learned."""
        return int(await stored(lambda: self._assistant.cursor(_cursor(chat_id))) or chat_id)


def _cursor(chat_id: int) -> str:
    return f"telegram.moved.{chat_id}"
