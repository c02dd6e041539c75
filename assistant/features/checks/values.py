"""Repeated attempts. A single check is a value that all features share."""

from collections.abc import Iterable
from typing import Any

from assistant.model.requests import Check, Request
from assistant.model.rolls import CheckResult
from assistant.rules.success import Roll


class Attempts(Request, frozen=True):
    """Up to `tries` rolls, or until one succeeds. Each failure may cost FP, HP or a growing penalty."""

    check: Check
    tries: int | None = None
    fp_cost: int = 0
    hp_cost: int = 0
    penalty: int = 0
    seconds_each: float | None = None


class AttemptsResult(CheckResult, frozen=True):
    intent = "attempts"
    request: Attempts
    allowed: int
    made: tuple[Roll, ...]

    @property
    def succeeded(self) -> bool:
        return self.made[-1].succeeded

    @property
    def fp_lost(self) -> int:
        return (len(self.made) - self.succeeded) * abs(self.request.fp_cost)

    @property
    def hp_lost(self) -> int:
        return (len(self.made) - self.succeeded) * abs(self.request.hp_cost)

    def rolls(self) -> Iterable[Roll]:
        return self.made

    def facts(self) -> dict[str, Any]:
        return {
            "base": self.check.level,
            "effective": self.check.effective,
            "attempts": len(self.made),
            "totals": [roll.total for roll in self.made],
            "outcome": self.made[-1].outcome,
            "fp_lost": self.fp_lost,
            "hp_lost": self.hp_lost,
        }
