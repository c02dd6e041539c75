"""Repeated attempts. A single check is a value that all features share."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from assistant.model.requests import Check, Request
from assistant.model.rolls import CheckResult
from assistant.rules.attempts import gathered
from assistant.rules.success import Roll


class Attempts(Request, frozen=True):
    """Up to `tries` rolls, or until one succeeds. Each failure may cost FP, HP or a growing penalty."""

    check: Check
    tries: int | None = None
    fp_cost: int = 0
    hp_cost: int = 0
    penalty: int = 0
    seconds_each: float | None = None
    margins: int | None = None
    """The attempts go on until their margins of success add up to this."""

    def made_by(self, who: str) -> Request:
        return replace(self, check=replace(self.check, who=who))


class AttemptsResult(CheckResult, frozen=True):
    intent = "attempts"
    request: Attempts
    allowed: int
    made: tuple[Roll, ...]

    @property
    def succeeded(self) -> bool:
        return self.made[-1].succeeded and gathered(self.made) >= (self.request.margins or 0)

    @property
    def failures(self) -> int:
        return sum(not roll.succeeded for roll in self.made)

    @property
    def fp_lost(self) -> int:
        return self.failures * abs(self.request.fp_cost)

    @property
    def hp_lost(self) -> int:
        return self.failures * abs(self.request.hp_cost)

    def rolls(self) -> Iterable[Roll]:
        return self.made

    def facts(self) -> dict[str, Any]:
        return {
            "base": self.check.level,
            "effective": self.check.effective,
            "attempts": len(self.made),
            "totals": [roll.total for roll in self.made],
            "outcome": self.made[-1].outcome,
            "margins": gathered(self.made),
            "fp_lost": self.fp_lost,
            "hp_lost": self.hp_lost,
        }
