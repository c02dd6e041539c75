"""Small values kept in the assistant's database, apart for each bot account."""

from adapters.matrix.client import NETWORK
from assistant import Assistant


class Notes:
    def __init__(self, assistant: Assistant, user: str) -> None:
        self._assistant = assistant
        self._prefix = f"{NETWORK} {user.casefold()} "

    def __getitem__(self, name: str) -> str:
        return self._assistant.cursor(self._prefix + name) or ""

    def __setitem__(self, name: str, value: str) -> None:
        if self[name] != value:
            self._assistant.set_cursor(self._prefix + name, value)
