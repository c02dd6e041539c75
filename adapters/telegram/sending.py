"""Sends one reply: its text, then its files."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from telegram import Bot, Message, ReplyParameters
from telegram.constants import ParseMode
from telegram.error import BadRequest, ChatMigrated, TelegramError

from adapters.network import TryLater, Undeliverable
from adapters.runtime.retry import stored
from adapters.telegram.errors import may_have_worked, translated
from adapters.telegram.ids import INLINE_CHAT, message_in, message_key
from adapters.telegram.migrations import Migrations
from adapters.telegram.pacing import Pacer
from adapters.telegram.rendering import NO_PREVIEW, keyboard, to_html
from adapters.telegram.start_links import StartLinks
from assistant import Assistant, File, Reply

LOST_TOPIC = ("thread not found", "topic_closed", "topic_deleted")

log = logging.getLogger(__name__)


class Sender:
    def __init__(self, bot: Bot, assistant: Assistant, migrations: Migrations) -> None:
        self._assistant = assistant
        self._bot = bot
        self._migrations = migrations
        self._pacer = Pacer()
        self._links = StartLinks(bot)
        # The text's key and the files still to go, by reply, so that retrying a file does not repeat the rest.
        self._unfinished: dict[str, tuple[str, list[File]]] = {}
        self._unsure_files: set[str] = set()

    async def send(self, reply: Reply) -> str:
        if reply.to.id.startswith(INLINE_CHAT):
            return await self._edit_inline(reply)
        if reply.id not in self._unfinished:
            message = await self._post(reply, partial(self._send_text, reply))
            self._unfinished[reply.id] = message_key(message.chat_id, message.id), list(reply.files)
        key, files = self._unfinished[reply.id]
        while files:
            try:
                await self._post(reply, partial(self._send_file, files[0]))
            except Undeliverable as error:  # A group may allow text alone, and the text has arrived.
                log.warning("telegram chat %s: cannot send a file: %s", reply.to.id, error)
            except TryLater as error:
                if not (error.unsure and reply.id in self._unsure_files):
                    self._unsure_files.update([reply.id] * error.unsure)
                    raise
            self._unsure_files.discard(reply.id)
            del files[0]
        del self._unfinished[reply.id]
        return key

    async def _post(self, reply: Reply, send: Callable[[int, int | None], Awaitable[Message]]) -> Message:
        """Falls back to the general topic if the reply's own is gone."""
        chat_id, topic = int(reply.to.id), int(reply.thread) if reply.thread else None
        try:
            with translated():
                while True:
                    await self._pacer.turn(chat_id)
                    try:
                        return await send(chat_id, topic)
                    except ChatMigrated as moved:
                        await self._migrations.record(chat_id, moved.new_chat_id)
                        raise Undeliverable("it is a supergroup now, where its replies go instead") from None
                    except BadRequest as error:
                        if not (topic and any(sign in error.message.lower() for sign in LOST_TOPIC)):
                            raise
                        topic = None
        except TryLater as error:
            self._pacer.pause(chat_id, error.seconds or 0)
            raise

    async def _send_text(self, reply: Reply, chat_id: int, topic: int | None) -> Message:
        """Telegram cannot tell a repeat. So a send counts from before it starts, unless it surely failed."""
        attempt = await stored(partial(self._assistant.attempt, reply))
        if attempt is None:
            raise Undeliverable("it may have arrived twice already, or was withdrawn")
        try:
            return await self._send_message(attempt, chat_id, topic)
        except TelegramError as error:
            if not may_have_worked(error):
                await stored(partial(self._assistant.not_sent, reply))
            raise

    async def _send_message(self, reply: Reply, chat_id: int, topic: int | None) -> Message:
        # Quoting a message would draw the reply back into its lost topic.
        answered = message_in(chat_id, reply.answers) if topic or not reply.thread else None
        return await self._bot.send_message(
            chat_id,
            to_html(reply.spans),
            parse_mode=ParseMode.HTML,
            link_preview_options=NO_PREVIEW,
            reply_markup=keyboard(reply.buttons, self._links.typing),
            reply_parameters=ReplyParameters(answered, allow_sending_without_reply=True) if answered else None,
            message_thread_id=topic,
        )

    async def _send_file(self, file: File, chat_id: int, topic: int | None) -> Message:
        send = self._bot.send_photo if file.name.endswith(".png") else self._bot.send_document
        return await send(chat_id, file.data, filename=file.name, message_thread_id=topic)

    async def _edit_inline(self, reply: Reply) -> str:
        await self._pacer.turn(None)
        with translated():
            await self._bot.edit_message_text(
                to_html(reply.spans),
                inline_message_id=reply.to.id.removeprefix(INLINE_CHAT),
                parse_mode=ParseMode.HTML,
                link_preview_options=NO_PREVIEW,
            )
        return reply.id
