"""The last questions of each chat, for follow-ups. Only in memory, and only for a while."""

from msgspec import Struct

from assistant.model.messages import Incoming

_KEPT_SECONDS = 600
_KEPT_IN_A_CHAT = 8
_CHATS = 500
_LONGEST = 400


class _Asked(Struct, frozen=True):
    user: str
    text: str
    at: float
    declined: bool


class RecentQuestions:
    def __init__(self) -> None:
        self._by_chat: dict[tuple[str, str], list[_Asked]] = {}

    def note(self, incoming: Incoming, now: float, *, declined: bool) -> None:
        chat = incoming.network, incoming.chat
        asked = _Asked(incoming.user, incoming.text[:_LONGEST], now, declined)
        self._by_chat[chat] = [*self._by_chat.pop(chat, ()), asked][-_KEPT_IN_A_CHAT:]
        if len(self._by_chat) > _CHATS:
            del self._by_chat[next(iter(self._by_chat))]

    def drop(self, incoming: Incoming) -> None:
        """The sender has gone on to something else."""
        if asked := self._by_chat.get((incoming.network, incoming.chat)):
            asked[:] = [each for each in asked if each.user != incoming.user]

    def forget_all(self) -> None:
        self._by_chat.clear()

    def of_sender(self, incoming: Incoming, now: float) -> tuple[str, ...]:
        return tuple(each.text for each in self._fresh(incoming, now) if each.user == incoming.user)

    def just_declined(self, incoming: Incoming, now: float) -> str:
        """The chat's last question, whoever asked it, if it got no answer."""
        return next((each.text for each in self._fresh(incoming, now)[-1:] if each.declined), "")

    def _fresh(self, incoming: Incoming, now: float) -> list[_Asked]:
        asked = self._by_chat.get((incoming.network, incoming.chat), ())
        return [each for each in asked if now - each.at <= _KEPT_SECONDS]
