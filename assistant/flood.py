"""Flood control: one warning, then silence for a while. It lives in memory, since a restart may as well forgive."""

from typing import Literal, TypeAlias

from msgspec import Struct

from assistant.rules.limits import FLOOD_BURST, FLOOD_SECONDS_PER_REQUEST, FLOOD_SILENCE_SECONDS

Verdict: TypeAlias = Literal["answer", "warn", "ignore"]
Sender: TypeAlias = tuple[str, ...]


class _Allowance(Struct, gc=False):
    spent_until: float = 0
    silent_until: float = 0


class Flood:
    """Times are when messages were sent, so that the backlog of an outage is no flood."""

    def __init__(self) -> None:
        self._senders: dict[Sender, _Allowance] = {}

    def verdict(self, sender: Sender, at: float) -> Verdict:
        allowance = self._senders.get(sender)
        if allowance is None:
            return "answer"
        if at < allowance.silent_until:
            return "ignore"
        return "warn" if allowance.spent_until - at > (FLOOD_BURST - 1) * FLOOD_SECONDS_PER_REQUEST else "answer"

    def count(self, sender: Sender, at: float) -> None:
        """Called once the message is committed: retries on a locked disk cost the sender nothing."""
        verdict = self.verdict(sender, at)
        allowance = self._senders.setdefault(sender, _Allowance())
        if verdict == "warn":
            allowance.silent_until = at + FLOOD_SILENCE_SECONDS
        elif verdict == "answer":
            allowance.spent_until = max(allowance.spent_until, at) + FLOOD_SECONDS_PER_REQUEST

    def forget_quiet(self, now: float) -> None:
        self._senders = {
            sender: allowance
            for sender, allowance in self._senders.items()
            if max(allowance.spent_until, allowance.silent_until) > now
        }
