"""Keeps sends within Telegram's rates. A chat that must wait holds up no other."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

from cachetools import TTLCache

# A rate is so many messages in so many seconds. A chat gets a burst, then about one a second.
BURST = 5
CHAT_RATES = tuple((BURST + more, 1.0 + more) for more in range(40))
# Twenty a minute, but not all at once: after a burst, the next player would wait for the rest of that minute.
GROUP_RATES = tuple((8 + more, 5.0 * more) for more in range(1, 13))
OVERALL_RATE = (30, 1.0)
IDLE_SECONDS = 300
CHATS_REMEMBERED = 10_000


class Window:
    """Books turns, in the order asked, so that every rate holds over any stretch of time."""

    def __init__(self, *rates: tuple[int, float], clock: Callable[[], float] = time.monotonic) -> None:
        self._rates = rates
        self._clock = clock
        self._turns: deque[float] = deque(maxlen=max(count for count, _ in rates))
        self._closed_until = 0.0

    def book(self) -> float:
        """Returns the seconds to wait."""
        now = self._clock()
        freed = [self._turns[-count] + seconds for count, seconds in self._rates if len(self._turns) >= count]
        self._turns.append(max(now, self._closed_until, *freed))
        return self._turns[-1] - now

    def close_for(self, seconds: float) -> None:
        self._closed_until = max(self._closed_until, self._clock() + seconds)


class Pacer:
    def __init__(self) -> None:
        self._overall = Window(OVERALL_RATE)
        self._chats: TTLCache[int, Window] = TTLCache(CHATS_REMEMBERED, IDLE_SECONDS)

    async def turn(self, chat_id: int | None) -> None:
        """An inline message has no chat."""
        if chat_id is not None:
            await asyncio.sleep(self._window(chat_id).book())
        await asyncio.sleep(self._overall.book())

    def pause(self, chat_id: int, seconds: float) -> None:
        """A person's secrets and their private chat are two queues to one chat: both must honour a wait."""
        self._window(chat_id).close_for(seconds)

    def _window(self, chat_id: int) -> Window:
        window = self._chats.get(chat_id) or (Window(*CHAT_RATES, *GROUP_RATES) if chat_id < 0 else Window(*CHAT_RATES))
        self._chats[chat_id] = window  # Setting it renews its lease.
        return window
