"""The base of every game result, and what came of plain rolls."""

from collections.abc import Iterable, Sequence
from typing import Any

from assistant.model.requests import Check, D20Check, DiceRoll, Step
from assistant.model.result import Result
from assistant.rules.pool import COMPARE
from assistant.rules.refusal import Reason
from assistant.rules.rolling import Throws
from assistant.rules.success import Roll


class GameResult(Result, frozen=True):
    @property
    def succeeded(self) -> bool | None:
        """None for what can neither succeed nor fail."""
        return None

    @property
    def fp_lost(self) -> int:
        return 0

    @property
    def hp_lost(self) -> int:
        """Injury alone: whoever keeps the sheet adds what fatigue past 0 FP costs."""
        return 0

    @property
    def who(self) -> str:
        """The character that the request named, if any."""
        return ""

    @property
    def effect(self) -> object:
        """All that the books take from it. A correction that leaves this alone leaves them alone."""
        return self.fp_lost, self.hp_lost

    def rolls(self) -> Iterable[Roll]:
        """Every success roll in order, including those failed without dice."""
        return ()

    def sides(self) -> Sequence[tuple[str, Sequence[Roll]]]:
        """Where several characters rolled against each other, each one's name and rolls."""
        return ()


class Refused(GameResult, frozen=True):
    intent = "refused"
    reason: Reason
    limit: float = 0
    value: float = 0

    def facts(self) -> dict[str, Any]:
        return {"reason": self.reason, "limit": self.limit} if self.limit else {"reason": self.reason}


class CheckResult(GameResult, frozen=True):
    check: Check

    @property
    def who(self) -> str:
        return self.check.who


class SkillTooLow(CheckResult, frozen=True):
    intent = "refused"

    @property
    def succeeded(self) -> bool:
        return False

    def facts(self) -> dict[str, Any]:
        return {"reason": "skill_too_low", "base": self.check.level, "effective": self.check.effective}


class SuccessResult(CheckResult, frozen=True):
    intent = "success_roll"
    roll: Roll

    @property
    def succeeded(self) -> bool:
        return self.roll.succeeded

    def rolls(self) -> Iterable[Roll]:
        return (self.roll,)

    def facts(self) -> dict[str, Any]:
        roll = self.roll
        return {
            "base": self.check.level,
            "effective": roll.effective,
            "total": roll.total,
            "outcome": roll.outcome,
            "margin": roll.margin,
        }


def throw_facts(throws: Throws) -> dict[str, Any]:
    facts: dict[str, Any] = {"total": throws.totals[0], "min": throws.lowest, "max": throws.highest}
    if len(throws.totals) > 1:
        facts["totals"] = list(throws.totals)
    return facts


class DiceResult(GameResult, frozen=True):
    intent = "dice"
    request: DiceRoll
    throws: Throws

    @property
    def who(self) -> str:
        return self.request.who

    def meets_goal(self, total: int) -> bool | None:
        goal = self.request.goal
        return None if goal is None else COMPARE[self.request.comparison](total, goal)

    @property
    def succeeded(self) -> bool | None:
        return self.meets_goal(self.throws.totals[0])

    def facts(self) -> dict[str, Any]:
        facts = throw_facts(self.throws)
        if self.request.goal is not None:
            outcomes = ["success" if self.meets_goal(total) else "failure" for total in self.throws.totals]
            facts |= {"target": self.request.goal, "outcome": outcomes[0]}
            if len(outcomes) > 1:
                facts["rolls"] = [
                    {"total": total, "outcome": each} for total, each in zip(self.throws.totals, outcomes, strict=True)
                ]
        return facts


class D20Roll(GameResult, frozen=True):
    """A d20 with no number to meet."""

    intent = "dice"
    request: D20Check
    throws: Throws

    @property
    def natural(self) -> int:
        return self.throws.rolls[0].parts[0].total

    @property
    def who(self) -> str:
        return self.request.who

    def facts(self) -> dict[str, Any]:
        return {**throw_facts(self.throws), "modifier": self.request.modifier, "natural": self.natural}


class D20Result(D20Roll, frozen=True):
    intent = "d20_check"
    target: int
    passed: bool
    naturals_decide: bool

    @property
    def succeeded(self) -> bool:
        return self.passed

    def facts(self) -> dict[str, Any]:
        return {**super().facts(), "target": self.target, "outcome": "success" if self.passed else "failure"}


class SeveralResults(GameResult, frozen=True):
    """`results` follow `steps`, with None where a step's condition was not met. The first speaks for them all."""

    steps: tuple[Step, ...]
    results: tuple[GameResult | None, ...]

    @property
    def played(self) -> list[GameResult]:
        return [result for result in self.results if result is not None]

    @property
    def intent(self) -> str:  # type: ignore[override]
        return self.played[0].intent

    @property
    def succeeded(self) -> bool | None:
        return self.played[0].succeeded

    @property
    def fp_lost(self) -> int:
        return sum(result.fp_lost for result in self.played)

    @property
    def hp_lost(self) -> int:
        return sum(result.hp_lost for result in self.played)

    @property
    def effect(self) -> object:
        return [result.effect for result in self.played]

    def rolls(self) -> Iterable[Roll]:
        return [roll for result in self.played for roll in result.rolls()]

    def facts(self) -> dict[str, Any]:
        each = [result and {"intent": result.intent, **result.facts()} for result in self.results]
        return {**self.played[0].facts(), "rolls": each}
