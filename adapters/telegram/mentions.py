"""The names that were tapped in a message."""

from cachetools import LRUCache
from telegram import Message, MessageEntity, User

from assistant import Mention

USERS_REMEMBERED = 5000
_KINDS: list[str | None] = [MessageEntity.MENTION, MessageEntity.TEXT_MENTION]


class Mentions:
    """An @username comes with no id. The assistant keeps those of its players; these are of anyone heard lately."""

    def __init__(self) -> None:
        self._heard: LRUCache[str, tuple[str, str]] = LRUCache(USERS_REMEMBERED)

    def of(self, message: Message, me: User) -> tuple[Mention, ...]:
        for user in (message.from_user, *message.new_chat_members):
            if user and user.username and not user.is_bot:
                self._heard[user.name.casefold()] = str(user.id), user.full_name
        entities = message.parse_entities(_KINDS) | message.parse_caption_entities(_KINDS)
        return tuple(
            self._one(entity, text) for entity, text in entities.items() if text.casefold() != me.name.casefold()
        )

    def _one(self, entity: MessageEntity, text: str) -> Mention:
        if entity.user:
            return Mention(str(entity.user.id), text, entity.user.full_name)
        user, name = self._heard.get(text.casefold(), (text, ""))
        return Mention(user, text, name)
