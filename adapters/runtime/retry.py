"""Waiting out trouble that passes."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable
from typing import TypeVar

from adapters.network import TryLater
from assistant import StorageError

FIRST_WAIT_SECONDS = 0.25
LONGEST_WAIT_SECONDS = 30.0

T = TypeVar("T")
log = logging.getLogger(__name__)


class Backoff:
    """Waits that double, with jitter so that chats which failed together do not all retry together."""

    def __init__(self) -> None:
        self._seconds = FIRST_WAIT_SECONDS

    async def wait(self, what: str, error: Exception) -> None:
        asked = error.seconds if isinstance(error, TryLater) else None
        seconds = self._seconds * random.uniform(0.8, 1) if asked is None else max(asked, FIRST_WAIT_SECONDS)
        self._seconds = min(self._seconds * 2, LONGEST_WAIT_SECONDS)
        log.warning("%s: %s; trying again in %.1f s", what, str(error) or type(error).__name__, seconds)
        await asyncio.sleep(seconds)


async def persistently(what: str, step: Callable[[], Awaitable[T]], attempts: int | None = None) -> T:
    """Waits out passing trouble. Give `attempts` where the trouble may never pass."""
    backoff = Backoff()
    failures = 0
    while True:
        try:
            return await step()
        except (TryLater, StorageError) as error:
            failures += 1
            if failures == attempts:
                raise
            await backoff.wait(what, error)


async def stored(step: Callable[[], T]) -> T:
    """Repeats a call to the assistant until the disk, full or locked, takes it."""
    backoff = Backoff()
    while True:
        try:
            return step()
        except StorageError as error:
            await backoff.wait("storage", error)
