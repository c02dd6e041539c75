"""How far the host's clock is from a network's, by the Date of its answers."""

import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

from adapters.network import Finding

# The header has whole seconds, and an answer takes a while to arrive.
_NOISE_SECONDS = 5
_WORTH_A_WARNING_SECONDS = 60


class NetworkClock:
    def __init__(self) -> None:
        self._host_ahead = 0.0

    def note(self, date: str | None) -> None:
        with suppress(ValueError):
            ahead = time.time() - parsedate_to_datetime(date or "").timestamp()
            self._host_ahead = ahead if abs(ahead) > _NOISE_SECONDS else 0.0

    def on_host(self, network_time: float) -> float:
        """The same moment by the host's clock, so that a message's age is the one that the network gives it."""
        return network_time + self._host_ahead

    def findings(self) -> list[Finding]:
        if abs(self._host_ahead) < _WORTH_A_WARNING_SECONDS:
            return []
        minutes, way = round(abs(self._host_ahead) / 60), "ahead of" if self._host_ahead > 0 else "behind"
        return [(False, f"this machine's clock is {minutes} min {way} the server's: run timedatectl set-ntp true")]
