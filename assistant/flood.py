"""Flood control: one warning, then silence for a while. It lives in memory, since a restart may as well forgive."""

from typing import Literal, TypeAlias

from msgspec import Struct

from assistant.limits import FLOOD_BURST, FLOOD_SECONDS_PER_REQUEST, FLOOD_SILENCE_SECONDS

Verdict: TypeAlias = Literal["answer", "warn", "ignore"]
Account: TypeAlias = tuple[str, str]


class _Allowance(Struct, frozen=True, gc=False):
    at: float
    requests: float
    warned: bool = False

    def left(self, at: float) -> float:
        # A backlog arrives room by room, so time can also run backwards.
        return min(FLOOD_BURST, self.requests + abs(at - self.at) / FLOOD_SECONDS_PER_REQUEST)


class Flood:
    """Times are when messages were sent, so that the backlog of an outage is no flood."""

    def __init__(self) -> None:
        self._senders: dict[Account, _Allowance] = {}

    def verdict(self, sender: Account, at: float) -> Verdict:
        allowance = self._senders.get(sender)
        if allowance is None:
            return "answer"
        if allowance.warned and abs(at - allowance.at) < FLOOD_SILENCE_SECONDS:
            return "ignore"
        return "answer" if allowance.left(at) >= 1 else "warn"

    def count(self, sender: Account, at: float) -> None:
        """Called once an answer is committed: retries on a locked disk cost the sender nothing."""
        left = self._senders.get(sender, _Allowance(at, FLOOD_BURST)).left(at)
        self._senders[sender] = _Allowance(at, left - 1) if left >= 1 else _Allowance(at, 0, warned=True)

    def forget_quiet(self, now: float) -> None:
        self._senders = {sender: kept for sender, kept in self._senders.items() if kept.left(now) < FLOOD_BURST}
