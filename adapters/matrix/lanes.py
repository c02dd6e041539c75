"""Work that is in order within a room, with no room waiting for another."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from typing import TypeAlias

from adapters.runtime.retry import persistently

Job: TypeAlias = Callable[[], Awaitable[None]]

log = logging.getLogger(__name__)


async def carry_out(what: str, job: Job) -> None:
    """A job that fails for good blocks nothing after it."""
    try:
        await persistently(f"matrix {what}", job)
    except Exception:
        log.exception("matrix %s: skipping what could not be handled", what)


class Lanes:
    def __init__(self) -> None:
        self._queues: dict[str, deque[tuple[Job, asyncio.Event]]] = {}
        self._workers: set[asyncio.Task[None]] = set()

    def is_busy(self, lane: str) -> bool:
        return lane in self._queues

    def add(self, lane: str, job: Job) -> asyncio.Event:
        """The event is set when the job is over. A job is repeated after passing trouble, so must bear that."""
        if lane not in self._queues:
            self._queues[lane] = deque()
            self._start(self._work(lane), lane)
        done = asyncio.Event()
        self._queues[lane].append((job, done))
        return done

    def add_later(self, seconds: float, lane: str, job: Job) -> None:
        async def wait_and_add() -> None:
            await asyncio.sleep(seconds)
            self.add(lane, job)

        self._start(wait_and_add())

    def drop(self, lane: str) -> None:
        """Its jobs, the running one too. Their events are never set."""
        self._queues.pop(lane, None)
        for worker in self._workers:
            if worker.get_name() == lane:
                worker.cancel()

    def cancel(self) -> None:
        for worker in self._workers:
            worker.cancel()

    def _start(self, work: Coroutine[None, None, None], lane: str | None = None) -> None:
        worker = asyncio.create_task(work, name=lane)
        self._workers.add(worker)
        worker.add_done_callback(self._workers.discard)

    async def _work(self, lane: str) -> None:
        queue = self._queues[lane]
        while queue:
            job, done = queue.popleft()
            await carry_out(lane, job)
            done.set()
        del self._queues[lane]
