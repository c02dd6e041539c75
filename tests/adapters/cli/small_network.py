"""A network that lives in the test, and the real service running on it."""

import asyncio
import itertools
from collections import defaultdict
from contextlib import asynccontextmanager, closing

from adapters.runtime.service import Service
from assistant import Assistant, Incoming
from tests.support.serve import PATIENCE_SECONDS


class SmallNetwork:
    """`faults` maps "connect" or a chat to what its next calls meet: an exception, or an Event to wait for."""

    def __init__(self, name="small", **faults):
        self.name = name
        self.faults = defaultdict(list, faults)
        self.sent = defaultdict(list)
        self.attempts = defaultdict(list)
        self.acknowledged = []
        self.closed = False
        self._arrivals = asyncio.Queue()
        self._ids = itertools.count(1)

    def say(self, chat, text, **fields):
        """Each message has a sender of its own, so that nobody is throttled. Returns its id."""
        number = str(next(self._ids))
        self._arrivals.put_nowait(Incoming(text, self.name, chat, **{"user": number, "id": number} | fields))
        return number

    def interrupt(self, error):
        self._arrivals.put_nowait(error)

    def answered(self, chat):
        return [reply.answers for reply in self.sent[chat]]

    async def connect(self):
        await self._meet_fault("connect")

    async def listen(self, inbox):
        while True:
            arrival = await self._arrivals.get()
            if isinstance(arrival, Exception):
                raise arrival
            await inbox(arrival)
            self.acknowledged.append(arrival.id)

    async def send(self, reply):
        self.attempts[reply.to.id].append(reply.id)
        await self._meet_fault(reply.to.id)
        self.sent[reply.to.id].append(reply)
        return f"sent-{reply.id}"

    async def close(self):
        self.closed = True

    async def _meet_fault(self, where):
        if self.faults[where]:
            fault = self.faults[where].pop(0)
            if isinstance(fault, Exception):
                raise fault
            await fault.wait()


async def until(condition):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not condition():
            await asyncio.sleep(0.001)


@asynccontextmanager
async def serving(*networks, data_dir=None):
    """Yields the service and its assistant; on leaving, stops it as SIGTERM would."""
    with closing(Assistant(data_dir)) as assistant:
        service = Service(assistant)
        running = asyncio.create_task(service.run(networks))
        yield service, assistant
        service.stop()
        await asyncio.wait_for(running, PATIENCE_SECONDS)
