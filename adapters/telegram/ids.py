"""How Telegram's chats and messages are named to the assistant."""

NETWORK = "telegram"
INLINE_CHAT = "inline:"


def message_key(chat_id: int, message_id: int) -> str:
    """Holds the chat, because a group that becomes a supergroup numbers its messages from 1 again."""
    return f"{chat_id}/{message_id}"


def press_key(chat_id: int, message_id: int, query_id: str) -> str:
    """A press is answered under the message that carried the button."""
    return f"{message_key(chat_id, message_id)}/{query_id}"


def message_in(chat_id: int, key: str | None) -> int | None:
    """The message that a key names, if it is in that chat."""
    chat, *rest = (key or "").split("/")
    return int(rest[0]) if chat == str(chat_id) else None
