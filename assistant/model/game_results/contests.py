"""What came of contests and repeated attempts."""

from collections.abc import Iterable
from typing import Any

from assistant.model.game_results.rolls import CheckResult, GameResult
from assistant.model.requests import Attempts, Contest
from assistant.rules.contests import Round, Standing, sole_success
from assistant.rules.success import Roll


class ContestResult(GameResult, frozen=True):
    request: Contest
    rounds: tuple[Round, ...]

    @property
    def winner(self) -> int | None:
        raise NotImplementedError

    @property
    def succeeded(self) -> bool:
        """For the side named first."""
        return self.winner == 0

    def rolls(self) -> Iterable[Roll]:
        return [roll for rolls in self.rounds for roll in rolls]

    def facts(self) -> dict[str, Any]:
        return {
            "effective": [side.effective for side in self.request.sides],
            "winner": self.winner,
            "totals": [roll.total or None for roll in self.rounds[-1]],
        }


class QuickContestResult(ContestResult, frozen=True):
    intent = "quick_contest"
    standing: Standing

    @property
    def winner(self) -> int | None:
        return self.standing.winner

    def facts(self) -> dict[str, Any]:
        return {**super().facts(), "margin": self.standing.margin}


class RegularContestResult(ContestResult, frozen=True):
    intent = "regular_contest"

    @property
    def winner(self) -> int | None:
        return sole_success(self.rounds[-1])

    @property
    def seconds(self) -> float | None:
        return self.request.round_seconds and self.request.round_seconds * len(self.rounds)

    def facts(self) -> dict[str, Any]:
        return {**super().facts(), "rounds": len(self.rounds), "seconds": self.seconds}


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
