"""Help, hints and courtesies."""

from typing import Any, Literal

from assistant.model.intent import Intent, LookUp, OverLimit, Unclear, Usage
from assistant.model.result import Result
from assistant.model.sheet import System

Page = Literal["start", "rolls", "feats", "characters", "fights", "campaign", "gm", "links"]


class Help(LookUp, frozen=True):
    page: Page = "start"


class Opening(Intent, frozen=True):
    """Names the table's game, or its GM amid a greeting."""

    claims_role: bool = False
    system: System | None = None


class NextSteps(Result, frozen=True):
    intent = "help"
    has_gm: bool

    def facts(self) -> dict[str, Any]:
        return {"page": "start"}


class Courtesy(Intent, frozen=True):
    kind: Literal["greeting", "thanks"]


class HelpShown(Result, frozen=True):
    intent = "help"
    asked: Help

    def facts(self) -> dict[str, Any]:
        return {"page": self.asked.page}


class UsageShown(Result, frozen=True):
    intent = "clarify"
    asked: Usage

    def facts(self) -> dict[str, Any]:
        return {"command": self.asked.command}


class UnknownCommand(Result, frozen=True):
    intent = "unknown"
    typed: str


class DoubtRaised(Result, frozen=True):
    intent = "clarify"
    doubt: Unclear

    def facts(self) -> dict[str, Any]:
        return {"problem": self.doubt.problem, "part": self.doubt.part}


class LimitPassed(Result, frozen=True):
    intent = "refused"
    passed: OverLimit

    def facts(self) -> dict[str, Any]:
        return {"limit": self.passed.limit}


class CourtesyReturned(Result, frozen=True):
    intent = "courtesy"
    received: Courtesy
