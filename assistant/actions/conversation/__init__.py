"""Intents that only need an answer: nothing is read from the table, and nothing changes."""

from assistant.actions import Scene, perform
from assistant.model import conversation_results as results
from assistant.model.campaign_intents import Help, Usage
from assistant.model.intent import Courtesy, OverLimit, Unclear
from assistant.model.result import Result


@perform.register
def _help(intent: Help, scene: Scene) -> Result:
    return results.HelpShown(intent)


@perform.register
def _usage(intent: Usage, scene: Scene) -> Result:
    return results.UsageShown(intent) if intent.command else results.UnknownCommand(intent.part)


@perform.register
def _unclear(intent: Unclear, scene: Scene) -> Result:
    return results.DoubtRaised(intent)


@perform.register
def _over_limit(intent: OverLimit, scene: Scene) -> Result:
    return results.LimitPassed(intent)


@perform.register
def _courtesy(intent: Courtesy, scene: Scene) -> Result:
    return results.CourtesyReturned(intent)
