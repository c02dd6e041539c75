"""Empties one network's outbox: in order within a chat, and no chat waiting for another."""

import asyncio
import logging
from functools import partial

from adapters.network import Network, SetupError, TryLater, Undeliverable
from adapters.runtime.retry import Backoff, stored
from assistant import Address, Assistant, Reply

# An error that the adapter did not foresee may be the reply's own fault, and must not block its chat for ever.
UNFORESEEN_ATTEMPTS = 4

log = logging.getLogger(__name__)


class Delivery:
    def __init__(self, assistant: Assistant, network: Network) -> None:
        self._assistant = assistant
        self._network = network
        self._busy: set[Address] = set()
        self._woken = asyncio.Event()
        self._finishing = False

    def wake(self) -> None:
        """Something may have been queued."""
        self._woken.set()

    def finish(self) -> None:
        """Makes `run` return once the outbox is empty."""
        self._finishing = True
        self.wake()

    async def run(self) -> None:
        self._busy.clear()
        try:
            async with asyncio.TaskGroup() as chats:
                while True:
                    self._woken.clear()
                    for address in await stored(partial(self._assistant.waiting, self._network.name)):
                        if address not in self._busy:
                            self._busy.add(address)
                            chats.create_task(self._drain(address))
                    if self._finishing and not self._busy:
                        return
                    await self._woken.wait()
        except* SetupError as errors:
            raise errors.exceptions[0] from None

    async def _drain(self, address: Address) -> None:
        while reply := await stored(partial(self._assistant.next_reply, address)):
            try:
                message_id = await self._send(reply)
            except Undeliverable as error:
                log.warning("%s: cannot deliver: %s", _describe(address), error)
                await stored(partial(self._assistant.undeliverable, reply, gone=error.gone))
            else:
                log.debug("%s: delivered %s", _describe(address), reply.id)
                await stored(partial(self._assistant.delivered, reply, message_id))
            await asyncio.sleep(0)  # A send that never waits must still leave the other chats their turn.
        self._busy.remove(address)
        if self._finishing:
            self.wake()

    async def _send(self, reply: Reply) -> str:
        backoff = Backoff()
        unforeseen = 0
        while True:
            try:
                return await self._network.send(reply)
            except TryLater as error:
                await backoff.wait(_describe(reply.to), error)
            except (Undeliverable, SetupError):
                raise
            except Exception as error:
                unforeseen += 1
                if unforeseen == UNFORESEEN_ATTEMPTS:
                    log.exception("%s: sending keeps failing", _describe(reply.to))
                    raise Undeliverable(type(error).__name__) from error
                await backoff.wait(_describe(reply.to), error)


def _describe(address: Address) -> str:
    return f"{address.network} {address.kind} {address.id}"
