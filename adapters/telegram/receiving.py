"""Acts on each update, asking Telegram for what the payload leaves out."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial
from typing import Literal

from msgspec.structs import replace
from telegram import Bot, CallbackQuery, Chat, ChatMember, ChatMemberUpdated, Message, Update, User
from telegram.error import TelegramError

from adapters.network import Inbox, TryLater, Undeliverable
from adapters.runtime.clock import NetworkClock
from adapters.runtime.retry import stored
from adapters.telegram import reading
from adapters.telegram.admins import Admins
from adapters.telegram.downloads import download
from adapters.telegram.errors import translated
from adapters.telegram.ids import NETWORK
from adapters.telegram.inline import InlineOffers
from adapters.telegram.members import Members
from adapters.telegram.mentions import Mentions
from adapters.telegram.migrations import Migrations
from adapters.telegram.start_links import StartLinks
from assistant import Assistant, Incoming

# A group that becomes a supergroup seems to add the bot, and may say only afterwards where it comes from.
MIGRATION_SECONDS = 1.0

log = logging.getLogger(__name__)


class Receiver:
    def __init__(
        self,
        bot: Bot,
        assistant: Assistant,
        migrations: Migrations,
        members: Members,
        clock: NetworkClock,
        inbox: Inbox,
    ) -> None:
        self._members = members
        self._clock = clock
        self._mentions = Mentions()
        self._greetings: set[asyncio.Task[None]] = set()
        self._bot = bot
        self._assistant = assistant
        self._migrations = migrations
        self._inbox = inbox
        self._admins = Admins(bot)
        self._links = StartLinks(bot)
        self._offers = InlineOffers(assistant)

    async def handle(self, update: Update) -> None:
        if update.message:
            await self._message(update.message)
        elif update.callback_query:
            await self._press(update.callback_query)
        elif query := update.inline_query:
            await _answer_query(query.answer(await self._offers.results(query), cache_time=0, is_personal=True))
        elif (chosen := update.chosen_inline_result) and chosen.inline_message_id:
            await self._roll_inline(chosen.inline_message_id, chosen.from_user, chosen.result_id)
        elif update.my_chat_member:
            await self._own_membership(update.my_chat_member)
        elif change := update.chat_member:
            self._admins.forget(change.chat.id)
            if not reading.is_present(change.new_chat_member):
                await self._left(change.chat, change.new_chat_member.user)

    async def _message(self, message: Message) -> None:
        mentions = self._mentions.of(message, self._bot.bot)
        if moved := reading.migration(message):
            await self._migrations.record(*moved)
        elif message.left_chat_member:
            await self._left(message.chat, message.left_chat_member)
        elif incoming := reading.read_message(message, self._bot.bot):
            incoming = replace(incoming, mentions=mentions, sent_at=self._clock.on_host(message.date.timestamp()))
            if document := await stored(
                partial(reading.document_for_us, message, incoming, self._assistant.wants_file)
            ):
                file = await download(self._bot, document)
                if file is None:
                    await self._notify(message.chat, "download_failed", incoming.lang)
                    return
                incoming = replace(incoming, file=file)
            if incoming.text or incoming.addressed:
                await self._hand_over(message.chat, replace(incoming, text=self._links.resolved(incoming.text)))

    async def _press(self, query: CallbackQuery) -> None:
        if query.inline_message_id:
            await self._roll_inline(query.inline_message_id, query.from_user, query.data or "")
        elif query.message and (incoming := reading.read_press(query, self._bot.bot)):
            await self._hand_over(query.message.chat, incoming)
        await _answer_query(query.answer())

    async def _roll_inline(self, inline_message_id: str, sender: User, data: str) -> None:
        await self._inbox(reading.read_inline(inline_message_id, sender, await self._offers.request(data)))

    async def _hand_over(self, chat: Chat, incoming: Incoming) -> None:
        if incoming.private:
            await self._members.verify(incoming.user)
        elif not incoming.anonymous:
            admin = await self._admins.include(await self._current_id(chat), int(incoming.user))
            incoming = replace(incoming, admin=admin)
        chat_id = await self._current_id(chat)  # It may have moved while we asked.
        answer = await self._inbox(replace(incoming, chat=str(chat_id)))
        if answer.intent == "refused" and not incoming.admin:
            self._admins.forget(chat_id)  # So that "make me an admin and I'll try again" works at once.

    async def _left(self, chat: Chat, user: User) -> None:
        await self._members.left(str(await self._current_id(chat)), str(user.id))

    async def _own_membership(self, change: ChatMemberUpdated) -> None:
        if change.chat.type not in (Chat.GROUP, Chat.SUPERGROUP):
            return
        if not reading.is_present(change.new_chat_member):
            await stored(lambda: self._assistant.leave_chat(NETWORK, str(change.chat.id)))
        elif not reading.is_present(change.old_chat_member):
            greeting = asyncio.create_task(self._greet(change))
            self._greetings.add(greeting)
            greeting.add_done_callback(self._greetings.discard)

    async def _greet(self, change: ChatMemberUpdated) -> None:
        if change.chat.type == Chat.SUPERGROUP:
            await asyncio.sleep(MIGRATION_SECONDS)
        if not self._migrations.has_just_made(change.chat.id):
            with suppress(TelegramError):
                await self._bot.get_me()  # Privacy mode may have been switched since we connected.
            hears = change.new_chat_member.status == ChatMember.ADMINISTRATOR or self._bot.can_read_all_group_messages
            await self._notify(
                change.chat, "joined" if hears else "joined_with_privacy", change.from_user.language_code
            )

    async def _notify(
        self, chat: Chat, notice: Literal["joined", "joined_with_privacy", "download_failed"], lang: str | None
    ) -> None:
        chat_id = await self._current_id(chat)
        await stored(lambda: self._assistant.notify(NETWORK, str(chat_id), notice, lang))

    async def _current_id(self, chat: Chat) -> int:
        return await self._migrations.current(chat.id) if chat.type == Chat.GROUP else chat.id


async def _answer_query(call: Awaitable[bool]) -> None:
    """Queries expire within seconds, so there is no second try."""
    try:
        with translated():
            await call
    except (TryLater, Undeliverable) as error:
        log.debug("telegram: a query went unanswered: %s", error)
