"""Contests, and what came of them."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from msgspec.structs import replace

from assistant.model.requests import Check, D20Check, Request
from assistant.model.result import Result
from assistant.model.rolls import D20Roll, GameResult
from assistant.rules.contests import Round, Standing, sole_success
from assistant.rules.success import Roll


class Contest(Request, frozen=True):
    kind: Literal["quick", "regular"]
    sides: tuple[Check, ...]
    round_seconds: float | None = None
    concealed: tuple[int, ...] = ()
    """The places of the sides whose level is from an NPC's sheet, and is not for the players."""

    @property
    def unveiled(self) -> Request:
        return replace(self, concealed=())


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


class OpposedCheck(Request, frozen=True):
    """A contest between d20 sheets: the highest total wins."""

    sides: tuple[D20Check, ...]


class OpposedResult(GameResult, frozen=True):
    intent = "quick_contest"
    rolled: tuple[D20Roll, ...]

    @property
    def totals(self) -> list[int]:
        return [each.throws.totals[0] for each in self.rolled]

    @property
    def winner(self) -> int | None:
        best = max(self.totals)
        return self.totals.index(best) if self.totals.count(best) == 1 else None

    @property
    def succeeded(self) -> bool:
        return self.winner == 0

    def facts(self) -> dict[str, Any]:
        second, first = sorted(self.totals)[-2:]
        modifiers = [each.request.modifier for each in self.rolled]
        return {"modifiers": modifiers, "totals": self.totals, "winner": self.winner, "margin": first - second}


class RivalsOffered(Result, frozen=True):
    """The NPCs whose sheet the GM may roll `theirs` from. With no `mine`, that side has already been rolled."""

    intent = "offer"
    mine: Check | None
    theirs: Check
    rivals: tuple[str, ...]
