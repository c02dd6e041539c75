"""Intents that only need an answer."""

from assistant.actions import Scene, perform
from assistant.model import conversation_results as results
from assistant.model.campaign_intents import Help, Usage
from assistant.model.campaign_results import Silence
from assistant.model.intent import Courtesy, OverLimit, Unclear
from assistant.model.result import Result
from assistant.table import chats


@perform.register
def _help(intent: Help, scene: Scene) -> Result:
    return results.HelpShown(intent)


@perform.register
def _usage(intent: Usage, scene: Scene) -> Result:
    if intent.command:
        return results.UsageShown(intent)
    # The group may be using another bot's commands all evening.
    surely_ours = scene.incoming.addressed or scene.incoming.private or "@" in intent.part
    if surely_ours or chats.note_unknown_command(scene.db, scene.seat.chat_id, scene.now):
        return results.UnknownCommand(intent.part)
    return Silence()


@perform.register
def _unclear(intent: Unclear, scene: Scene) -> Result:
    return results.DoubtRaised(intent)


@perform.register
def _over_limit(intent: OverLimit, scene: Scene) -> Result:
    return results.LimitPassed(intent)


@perform.register
def _courtesy(intent: Courtesy, scene: Scene) -> Result:
    return results.CourtesyReturned(intent)
