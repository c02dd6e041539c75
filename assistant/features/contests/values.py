"""Contests, and what came of them."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from assistant.model.requests import Check, Request
from assistant.model.rolls import GameResult
from assistant.rules.contests import Round, Standing, sole_success
from assistant.rules.success import Roll


class Contest(Request, frozen=True):
    kind: Literal["quick", "regular"]
    sides: tuple[Check, ...]
    round_seconds: float | None = None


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

    def sides(self) -> Sequence[tuple[str, Sequence[Roll]]]:
        return [(side.who, [rolls[at] for rolls in self.rounds]) for at, side in enumerate(self.request.sides)]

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
