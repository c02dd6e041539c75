"""Long polling that confirms an update only once it has been handled. The library's own updater confirms first."""

import asyncio
import logging
import math
import warnings
from collections.abc import Awaitable, Callable
from typing import Any

from telegram import Bot, Update

from adapters.network import TryLater, Undeliverable
from adapters.runtime.retry import Backoff
from adapters.telegram.errors import translated
from adapters.telegram.reading import migration

POLL_SECONDS = 25
POLL_MARGIN_SECONDS = 10
# Telegram answers at once while an update is unconfirmed: this is how often to ask what came after a slow one.
# It gives only one update to an offset that is repeated within half a second.
LOOK_AHEAD_SECONDS = 0.55
# Edits are left out, since an edit would be a free reroll.
WANTED = (
    Update.MESSAGE,
    Update.CALLBACK_QUERY,
    Update.INLINE_QUERY,
    Update.CHOSEN_INLINE_RESULT,
    Update.MY_CHAT_MEMBER,
    Update.CHAT_MEMBER,
)

log = logging.getLogger(__name__)
warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'")


class Poller:
    """Each chat's updates are handled in order, and different chats' side by side."""

    def __init__(self, bot: Bot, handle: Callable[[Update], Awaitable[None]]) -> None:
        self._bot = bot
        self._handle = handle
        self._unconfirmed: dict[int, asyncio.Task[None]] = {}
        self._latest: dict[int, asyncio.Task[None]] = {}

    async def run(self) -> None:
        try:
            while True:
                self._start(await self._poll())
                if self._unconfirmed:
                    await asyncio.wait(self._unconfirmed.values(), timeout=LOOK_AHEAD_SECONDS)
        finally:
            for task in self._unconfirmed.values():
                task.cancel()

    def _offset(self) -> int | None:
        """None unless there is something to confirm: after an idle week, ids start again anywhere."""
        if not self._unconfirmed:
            return None
        unfinished = (number for number, task in self._unconfirmed.items() if not task.done())
        return next(unfinished, max(self._unconfirmed) + 1)

    async def _poll(self) -> list[dict[str, Any]]:
        """Left raw: the library would fail on the whole batch for one update that it cannot read."""
        backoff, offset = Backoff(), self._offset()
        while True:
            fields = {"offset": offset, "timeout": POLL_SECONDS, "allowed_updates": WANTED}
            try:
                with translated():
                    batch: list[dict[str, Any]] = await self._bot.do_api_request(
                        "getUpdates", fields, read_timeout=POLL_SECONDS + POLL_MARGIN_SECONDS
                    )
            except (TryLater, Undeliverable) as error:
                await backoff.wait("telegram", error)
                offset = None  # The outage may outlast these ids, and what comes twice is recognised.
            else:
                # A batch may be cut short, so an update is forgotten only once it is confirmed.
                first = batch[0]["update_id"] if batch else math.inf
                if first not in self._unconfirmed:
                    self._unconfirmed = {}
                self._unconfirmed = {number: task for number, task in self._unconfirmed.items() if number >= first}
                return batch

    def _start(self, batch: list[dict[str, Any]]) -> None:
        self._latest = {chat: task for chat, task in self._latest.items() if not task.done()}
        for raw in batch:
            if raw["update_id"] not in self._unconfirmed:
                update = self._parsed(raw)
                chats = _chats_of(update)
                earlier = [self._latest[chat] for chat in chats if chat in self._latest]
                task = self._unconfirmed[update.update_id] = asyncio.create_task(self._handle_after(earlier, update))
                self._latest |= dict.fromkeys(chats, task)

    def _parsed(self, raw: dict[str, Any]) -> Update:
        """An empty update for one that cannot be read. The error's text could quote it."""
        try:
            return Update.de_json(raw, self._bot)
        except Exception as error:
            log.warning(
                "telegram: skipping update %s, which cannot be read (%s)", raw["update_id"], type(error).__name__
            )
            return Update(raw["update_id"])

    async def _handle_after(self, earlier: list[asyncio.Task[None]], update: Update) -> None:
        for task in earlier:
            await task
        try:
            await self._handle(update)
        except Exception:
            log.exception("telegram: skipping update %s", update.update_id)


def _chats_of(update: Update) -> tuple[int, ...]:
    if update.message and (moved := migration(update.message)):
        return moved
    return (update.effective_chat.id,) if update.effective_chat else ()
