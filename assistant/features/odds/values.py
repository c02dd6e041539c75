"""Questions that roll nothing: odds, verdicts on dice already rolled, and small sums."""

from typing import Any, Literal

from assistant.features.contests.values import Contest
from assistant.features.fright import FrightCheck
from assistant.model.requests import D20Check, DiceRoll, Request, SuccessRoll
from assistant.model.rolls import CheckResult, GameResult
from assistant.rules.histogram import Row
from assistant.rules.success import Chances, Outcome, Roll


class RangeModifier(Request, frozen=True):
    distance: float | None = None
    speed: float = 0
    size: float | None = None


class Multiply(Request, frozen=True):
    factors: tuple[int, ...]
    amount: int | None = None


class Odds(Request, frozen=True):
    """For a DiceRoll with no goal, the whole distribution."""

    of: SuccessRoll | FrightCheck | D20Check | Contest | DiceRoll
    focus: Literal["success", "failure", "critical_success", "critical_failure"] = "success"

    @property
    def is_costly(self) -> bool:
        return isinstance(self.of, DiceRoll) or (isinstance(self.of, D20Check) and bool(self.of.bonus_dice))


class Verdict(Request, frozen=True):
    """A rules question about dice already rolled: "con 15 un 5 è critico?"."""

    effective: int
    total: int
    about: Literal["critical", "margin", "outcome"] = "outcome"


class SuccessOdds(CheckResult, frozen=True):
    intent = "odds"
    chances: Chances
    focus: Outcome

    @property
    def probability(self) -> float:
        probability: float = getattr(self.chances, self.focus)
        return probability

    def facts(self) -> dict[str, Any]:
        return {
            "probability": self.probability,
            "base": self.check.level,
            "effective": self.check.effective,
            "critical_success": self.chances.critical_success,
            "critical_failure": self.chances.critical_failure,
        }


class D20Odds(GameResult, frozen=True):
    """A d20's criticals are its natural 20 and 1. `least_natural` is the lowest face that passes, if one does."""

    intent = "odds"
    request: D20Check
    probability: float
    focus: Outcome
    least_natural: int | None = None

    @property
    def who(self) -> str:
        return self.request.who

    def facts(self) -> dict[str, Any]:
        return {"probability": self.probability, "modifier": self.request.modifier, "target": self.request.target}


class ContestOdds(GameResult, frozen=True):
    intent = "odds"
    request: Contest
    wins: tuple[float, ...]
    no_winner: float
    focus: Outcome

    def facts(self) -> dict[str, Any]:
        return {
            "probability": sum(self.wins[1:]) if self.focus == "failure" else self.wins[0],
            "effective": [side.effective for side in self.request.sides],
            "wins": list(self.wins),
            "tie": self.no_winner,
        }


class DiceOdds(GameResult, frozen=True):
    """`probability` is None when the request has no goal."""

    intent = "odds"
    request: DiceRoll
    probability: float | None
    focus: Outcome
    mean: float
    lowest: int | None
    highest: int | None
    rows: tuple[Row, ...]

    def facts(self) -> dict[str, Any]:
        return {"probability": self.probability, "mean": self.mean, "min": self.lowest, "max": self.highest}


class VerdictResult(GameResult, frozen=True):
    intent = "rule"
    request: Verdict
    roll: Roll

    @property
    def topic(self) -> str:
        roll = self.roll
        if self.request.about == "critical":
            # Whatever the outcome, a low total asks about critical successes and a high one about failures.
            low = roll.total <= 10 and roll.outcome != "critical_failure"
            return "critical_success" if low else "critical_failure"
        return "margin" if self.request.about == "margin" else "success_roll"

    def facts(self) -> dict[str, Any]:
        roll = self.roll
        judged = {"effective": roll.effective, "total": roll.total, "outcome": roll.outcome, "margin": roll.margin}
        return {"topic": self.topic, "card": f"{self.topic}.basics", **judged}


class RangeResult(GameResult, frozen=True):
    intent = "range"
    request: RangeModifier
    range_modifier: int
    size_modifier: int

    def facts(self) -> dict[str, Any]:
        return {"modifier": self.range_modifier + self.size_modifier}


class MultiplyResult(GameResult, frozen=True):
    intent = "multiply"
    request: Multiply
    factor: int

    @property
    def total(self) -> int | None:
        return None if self.request.amount is None else self.request.amount * self.factor

    def facts(self) -> dict[str, Any]:
        return {"factor": self.factor, "total": self.total}
