"""Intents that only need an answer."""

from assistant.features.gm.values import Gm
from assistant.features.help.values import (
    Courtesy,
    CourtesyReturned,
    DoubtRaised,
    Help,
    HelpShown,
    LimitPassed,
    NextSteps,
    Opening,
    UnknownCommand,
    UsageShown,
)
from assistant.model.intent import OverLimit, Unclear, Usage
from assistant.model.notices import Silence
from assistant.model.result import Result
from assistant.play.answers import move_on
from assistant.play.exchange import Exchange
from assistant.play.game import Action
from assistant.play.rolling import ask
from assistant.storage import chats
from assistant.storage.questions import Pending


def _help(intent: Help, exchange: Exchange) -> Result:
    return HelpShown(intent)


def _opening(intent: Opening, exchange: Exchange) -> Result:
    if not intent.claims_role:
        return NextSteps(exchange.gm_id is not None)
    claimed = exchange.perform(Gm("claim"))
    exchange.also(NextSteps(has_gm=True))
    return claimed


def _usage(intent: Usage, exchange: Exchange) -> Result:
    if intent.command:
        return UsageShown(intent)
    # The group may be using another bot's commands all evening.
    surely_ours = exchange.incoming.addressed or exchange.incoming.private or "@" in intent.part
    if surely_ours or chats.note_unknown_command(exchange.db, exchange.sender.chat_id, exchange.now):
        return UnknownCommand(intent.part)
    return Silence()


def _unclear(intent: Unclear, exchange: Exchange) -> Result:
    if intent.around:
        move_on(exchange)
        ask(exchange, Pending("wording", around=intent.around, answers=intent.answers))
    return DoubtRaised(intent)


def _over_limit(intent: OverLimit, exchange: Exchange) -> Result:
    return LimitPassed(intent)


def _courtesy(intent: Courtesy, exchange: Exchange) -> Result:
    return CourtesyReturned(intent)


ACTIONS: dict[type, Action] = {
    Help: _help,
    Opening: _opening,
    Usage: _usage,
    Unclear: _unclear,
    OverLimit: _over_limit,
    Courtesy: _courtesy,
}
