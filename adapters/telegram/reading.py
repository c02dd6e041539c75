"""Telegram's payloads as Incoming values. No I/O: admin rights and files are added later."""

import re
from collections.abc import Callable

from msgspec.structs import replace
from telegram import CallbackQuery, Chat, ChatMember, Document, Message, User

from adapters.network import COMMAND_MARKS
from adapters.telegram.ids import INLINE_CHAT, NETWORK, message_key, press_key
from assistant import Incoming

_COMMAND_TO_A_BOT = re.compile(r"\s*([/!]\w+)@(\w+)")


def read_message(message: Message, me: User) -> Incoming | None:
    """None for what nobody here has just said to us: forwards, bots, stickers, commands to another bot."""
    sender = message.from_user
    if not sender or message.forward_origin or message.via_bot or (sender.is_bot and not message.sender_chat):
        return None
    typed = message.text or message.caption or ""
    text = _without_our_name(typed, me)
    if text is None or not (typed or message.document):
        return None
    answered = _answered(message)
    author = answered.from_user if answered else None
    incoming = replace(
        _said_in(message.chat, sender, text),
        id=message_key(message.chat_id, message.id),
        addressed=message.chat.type == Chat.PRIVATE or text != typed or author == me,
        reply_to=message_key(message.chat_id, answered.id) if answered else None,
        reply_to_user=str(author.id) if author and not author.is_bot else None,
        quoted=(answered.text or "") if answered and author != me else "",
        thread=_topic(message),
        sent_at=message.date.timestamp(),
    )
    if voice := message.sender_chat:  # `from` is then a placeholder that all such senders share.
        name = message.author_signature or voice.title or ""
        return replace(
            incoming, user=str(voice.id), name=name, lang=None, alias="", anonymous=True, admin=voice == message.chat
        )
    return incoming


def read_press(query: CallbackQuery, me: User) -> Incoming | None:
    """A client can forge the data, so it counts as text that the presser typed, and no more."""
    carrier = query.message
    text = _without_our_name(query.data or "", me)
    if carrier is None or not text:
        return None
    return replace(
        _said_in(carrier.chat, query.from_user, text),
        id=press_key(carrier.chat.id, carrier.message_id, query.id),
        reply_to=message_key(carrier.chat.id, carrier.message_id),
        thread=_topic(carrier) if isinstance(carrier, Message) else None,
    )


def read_inline(inline_message_id: str, sender: User, text: str) -> Incoming:
    """Anyone may be reading an inline message, so it is a table of its own with no sheets or secrets to give away.

    Its one possible id makes every later press a repeat.
    """
    return Incoming(
        text,
        network=NETWORK,
        chat=INLINE_CHAT + inline_message_id,
        user=str(sender.id),
        name=sender.full_name,
        id="roll",
        anonymous=True,
        lang=sender.language_code,
    )


def document_for_us(message: Message, incoming: Incoming, wants_file: Callable[[str, bool], bool]) -> Document | None:
    """The one attached to a message for the bot, or the one that a request to import is attached to or answers."""
    if message.document and incoming.addressed:
        return message.document
    document = message.document or (message.reply_to_message.document if message.reply_to_message else None)
    to_us = incoming.addressed or incoming.text.lstrip().startswith(COMMAND_MARKS)
    return document if document and to_us and wants_file(incoming.text, True) else None


def migration(message: Message) -> tuple[int, int] | None:
    """The old and the new id. Each of the two chats announces the other."""
    if message.migrate_to_chat_id:
        return message.chat_id, message.migrate_to_chat_id
    return (message.migrate_from_chat_id, message.chat_id) if message.migrate_from_chat_id else None


def is_present(member: ChatMember) -> bool:
    return member.status not in (ChatMember.LEFT, ChatMember.BANNED) and getattr(member, "is_member", True)


def _said_in(chat: Chat, sender: User, text: str) -> Incoming:
    return Incoming(
        text,
        network=NETWORK,
        chat=str(chat.id),
        user=str(sender.id),
        name=sender.full_name,
        chat_title=chat.title or "",
        private=chat.type == Chat.PRIVATE,
        lang=sender.language_code,
        alias=sender.name if sender.username else "",
    )


def _without_our_name(typed: str, me: User) -> str | None:
    """None for a command that names another bot."""
    text, mentions = re.subn(rf"(?i)(?<!\w){me.name}\b[,:]? ?", "", typed)
    if mentions:
        text = text.strip()
    if command := _COMMAND_TO_A_BOT.match(text):
        if f"@{command[2]}".lower() != me.name.lower():
            return None
        text = command[1] + text[command.end() :]
    return text


def _answered(message: Message) -> Message | None:
    """In a forum topic, a message that answers nothing still points at the topic's opening."""
    answered = message.reply_to_message
    return None if answered is None or answered.forum_topic_created else answered


def _topic(message: Message) -> str | None:
    """A chain of replies has a thread id too, but nothing can be sent to it."""
    return str(message.message_thread_id) if message.is_topic_message else None
