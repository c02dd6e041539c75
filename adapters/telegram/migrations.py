"""A group that becomes a supergroup gets a new id, and its table must follow."""

from adapters.runtime.retry import stored
from adapters.telegram.ids import NETWORK
from assistant import Assistant


class Migrations:
    def __init__(self, assistant: Assistant) -> None:
        self._assistant = assistant

    async def record(self, old: int, new: int) -> None:
        def move() -> None:
            self._assistant.move_chat(NETWORK, str(old), str(new))
            self._assistant.set_cursor(_cursor(old), str(new))

        await stored(move)

    async def current(self, chat_id: int) -> int:
        """Messages from the old chat may still be on their way when the move is learned."""
        return int(await stored(lambda: self._assistant.cursor(_cursor(chat_id))) or chat_id)


def _cursor(chat_id: int) -> str:
    return f"telegram.moved.{chat_id}"
