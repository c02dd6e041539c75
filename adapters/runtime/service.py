"""Keeps networks connected, listening and sending, each on its own, around one assistant."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterable
from functools import partial

from adapters.network import Network, SetupError, TryLater
from adapters.runtime.delivery import Delivery
from adapters.runtime.retry import Backoff, stored
from assistant import Answer, Assistant, Incoming, StorageError

DRAIN_SECONDS = 8.0
CLOSE_SECONDS = 1.5
# Whatever ran this long before it failed was working, so its waits start afresh.
HEALTHY_SECONDS = 10.0
DAMAGED = "The database is damaged ({cause}): bring back a backup with `regista restore FILE`, and check the disk"

log = logging.getLogger(__name__)


class Service:
    def __init__(self, assistant: Assistant) -> None:
        self._assistant = assistant
        assistant.on_queued = self._wake
        assistant.on_damaged = self._give_up
        self._damage: StorageError | None = None
        self._connections: dict[str, Connection] = {}
        self._stopping = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []

    def stop(self) -> None:
        """Stops listening and sends what is queued. A second call leaves the rest for the next start."""
        if self._stopping.is_set():
            self._cancel()
        self._stopping.set()

    async def run(self, networks: Iterable[Network]) -> None:
        """Returns after `stop`. Raises SetupError if a network is refused at the start, or the last one later."""
        self._connections = {network.name: Connection(self._assistant, network) for network in networks}
        self._tasks = [asyncio.create_task(self._keep(connection)) for connection in self._connections.values()]
        stopping = asyncio.create_task(self._stopping.wait())
        try:
            while not stopping.done():
                running = [task for task in self._tasks if not task.done()]
                ended, _ = await asyncio.wait([stopping, *running], return_when=asyncio.FIRST_COMPLETED)
                for task in ended - {stopping}:
                    if not task.cancelled():
                        task.result()
            if self._damage:
                raise SetupError(DAMAGED.format(cause=self._damage))
            log.info("Stopping: sending what is queued")
            for connection in self._connections.values():
                connection.finish()
            await asyncio.wait(self._tasks, timeout=DRAIN_SECONDS)
        finally:
            stopping.cancel()
            self._cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _keep(self, connection: "Connection") -> None:
        try:
            await connection.run()
        except SetupError as error:
            del self._connections[connection.network.name]
            if connection.starting or not self._connections:
                raise
            log.error("%s: stopped until the next start: %s", connection.network.name, error)

    def _give_up(self, damage: StorageError) -> None:
        """What was not handled stays unconfirmed, and comes again after the restore."""
        self._damage = damage
        self._stopping.set()
        self._cancel()

    def _wake(self, network: str) -> None:
        if connection := self._connections.get(network):
            connection.delivery.wake()

    def _cancel(self) -> None:
        for task in self._tasks:
            task.cancel()


class Connection:
    """One network's life: connect, then listen and deliver side by side."""

    def __init__(self, assistant: Assistant, network: Network) -> None:
        self.network = network
        self.delivery = Delivery(assistant, network)
        self.starting = True
        """Until the first login has been answered: the operator is still there to read an error."""
        self._assistant = assistant
        self._intake: asyncio.Task[None] | None = None
        self._heard = 0

    def finish(self) -> None:
        self.delivery.finish()
        if self._intake:
            self._intake.cancel()

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                self._intake = tasks.create_task(self._connect_and_listen(tasks))
        except* SetupError as errors:
            raise errors.exceptions[0] from None
        finally:
            try:
                await asyncio.wait_for(self.network.close(), CLOSE_SECONDS)
            except Exception as error:
                log.debug("%s: did not close cleanly: %r", self.network.name, error)

    async def _connect_and_listen(self, tasks: asyncio.TaskGroup) -> None:
        await self._persist(self.network.connect)
        self.starting = False
        log.info("%s: connected", self.network.name)
        tasks.create_task(self._persist(self.delivery.run))
        await self._persist(partial(self.network.listen, self._receive))

    async def _receive(self, incoming: Incoming) -> Answer:
        try:
            answer = await stored(partial(self._assistant.handle, incoming))
        except Exception:  # Not even an apology could be kept. Raising would bring the message back for ever.
            log.exception("%s chat %r: skipping message %r", incoming.network, incoming.chat, incoming.id)
            return Answer("error", incoming.lang or "")
        self._heard += 1
        log.debug("%s chat %s: message %s: %s", incoming.network, incoming.chat, incoming.id, answer.intent)
        await asyncio.sleep(0)  # A backlog on this network must not hold up replies, or the other networks.
        return answer

    async def _persist(self, work: Callable[[], Awaitable[None]]) -> None:
        name = self.network.name
        backoff = Backoff()
        while True:
            began, heard = time.monotonic(), self._heard
            try:
                return await work()
            except SetupError:
                raise
            except Exception as error:
                if not isinstance(error, TryLater | StorageError):
                    log.exception("%s: unforeseen error", name)
                elif self._heard > heard or time.monotonic() - began > HEALTHY_SECONDS:
                    backoff = Backoff()
                self.starting = False
                await backoff.wait(name, error)
