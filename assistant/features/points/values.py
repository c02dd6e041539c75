"""Awarding, spending and looking at points."""

from typing import Any, Literal

from assistant.model.intent import Intent, LookUp
from assistant.model.result import Result
from assistant.model.sheet import Sheet


class ShowPoints(LookUp, frozen=True):
    who: str = ""
    of_all: bool = False


class AwardPoints(Intent, frozen=True):
    """To everyone in play, if nobody is named. A negative amount takes points back."""

    amount: int
    who: tuple[str, ...] = ()
    reason: str = ""
    further: "AwardPoints | None" = None

    @property
    def goes_along(self) -> bool:
        return True


class SpendPoints(Intent, frozen=True):
    amount: int
    who: str = ""
    reason: str = ""


class BuyLevel(Intent, frozen=True):
    """A change to a sheet, in a message that says what it cost, or with 0 only that it costs points."""

    change: Intent
    cost: SpendPoints


class PointsShown(Result, frozen=True):
    intent = "points"
    event: Literal["shown", "awarded", "spent"]
    sheets: tuple[Sheet, ...]

    def facts(self) -> dict[str, Any]:
        first = self.sheets[0]
        ledger = [{"amount": each.amount, "reason": each.reason} for each in first.ledger]
        unspent = {sheet.name: sheet.points for sheet in self.sheets}
        return {"event": self.event, "name": first.name, "points": first.points, "ledger": ledger, "unspent": unspent}


class CostUnsaid(Result, frozen=True):
    intent = "points"
    sheet: Sheet


class PointsRefused(Result, frozen=True):
    intent = "refused"
    cause: Literal["not_enough_points", "large_points", "long_reason"]
    name: str = ""
    points: int = 0

    def facts(self) -> dict[str, Any]:
        return {"cause": self.cause}
