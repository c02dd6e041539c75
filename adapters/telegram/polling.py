"""Long polling that confirms an update only once it has been handled. The library's own updater confirms first."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable

from telegram import Bot, Update

from adapters.network import TryLater, Undeliverable
from adapters.runtime.retry import Backoff
from adapters.telegram.errors import translated
from adapters.telegram.reading import migration

POLL_SECONDS = 25
# Telegram answers at once while an update is unconfirmed: this is how often to ask what came after a slow one.
LOOK_AHEAD_SECONDS = 0.2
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


class Poller:
    """Each chat's updates are handled in order, and different chats' side by side."""

    def __init__(self, bot: Bot, handle: Callable[[Update], Awaitable[None]]) -> None:
        self._bot = bot
        self._handle = handle
        self._unconfirmed: dict[int, asyncio.Task[None]] = {}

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

    async def _poll(self) -> tuple[Update, ...]:
        backoff, offset = Backoff(), self._offset()
        while True:
            try:
                with translated():
                    return await self._bot.get_updates(offset, timeout=POLL_SECONDS, allowed_updates=WANTED)
            except (TryLater, Undeliverable) as error:
                await backoff.wait("telegram", error)
                offset = None  # The outage may outlast these ids, and what comes twice is recognised.

    def _start(self, updates: Iterable[Update]) -> None:
        known, self._unconfirmed = self._unconfirmed, {}
        latest: dict[int, asyncio.Task[None]] = {}
        for update in updates:
            chats = _chats_of(update)
            task = known.get(update.update_id) or asyncio.create_task(
                self._handle_after([latest[chat] for chat in chats if chat in latest], update)
            )
            self._unconfirmed[update.update_id] = task
            latest |= dict.fromkeys(chats, task)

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
