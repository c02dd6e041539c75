"""Where each person was last heard, and what the GM has just told. Only in memory, so that talk leaves no trace."""

from collections import deque

from assistant.model.messages import Incoming
from assistant.storage.senders import Sender

_MOST_PEOPLE = 10_000
_STORY_LINES = 6
_STORY_CHARACTERS = 600


class Heard:
    def __init__(self) -> None:
        self._groups: dict[tuple[str, str], str] = {}
        self.last_in: dict[int, int] = {}
        """The person who spoke last, by chat."""
        self.story_in: dict[int, deque[str]] = {}
        """The GM's latest messages, by chat."""

    def note(self, incoming: Incoming, sender: Sender) -> None:
        if len(self._groups) >= _MOST_PEOPLE:
            self._groups.clear()
            self.last_in.clear()
            self.story_in.clear()
        if sender.gm_id == sender.person_id:
            self.story_in.setdefault(sender.chat_id, deque(maxlen=_STORY_LINES)).append(
                incoming.text[:_STORY_CHARACTERS]
            )
        self.last_in[sender.chat_id] = sender.person_id
        self._groups[incoming.network, incoming.user] = incoming.chat

    def forget(self, network: str, user: str) -> None:
        self._groups.pop((network, user), None)

    def group_of(self, incoming: Incoming) -> str | None:
        """The network's own id, since a chat is not stored until its first request."""
        return self._groups.get((incoming.network, incoming.user))
