"""Results that play nothing: help, hints, and what was not understood."""

from typing import Any

from msgspec import Struct

from assistant.model.campaign_intents import Help, Usage
from assistant.model.intent import Courtesy, OverLimit, Unclear
from assistant.model.result import Result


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


class NearTopic(Struct, frozen=True):
    """`/rule NAME` opens it. `titles` is by language; a table's own card has one title, under any key."""

    name: str
    titles: dict[str, str]


class NotUnderstood(Result, frozen=True):
    """An addressed message that is neither a request nor a question that the cards answer. `near` is Question's."""

    intent = "unknown"
    near: str = ""
    topics: tuple[NearTopic, ...] = ()
