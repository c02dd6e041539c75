"""Intents that only need an answer."""

from msgspec.structs import replace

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
from assistant.model.papers import Paper, Setting
from assistant.model.result import Result
from assistant.play.answers import move_on
from assistant.play.exchange import Exchange
from assistant.play.game import Action
from assistant.play.rolling import ask
from assistant.play.undo import save_paper
from assistant.storage import chats, papers
from assistant.storage.questions import Pending


def _help(intent: Help, exchange: Exchange) -> Result:
    return HelpShown(intent)


def _opening(intent: Opening, exchange: Exchange) -> Result:
    claimed = exchange.perform(Gm("claim")) if intent.claims_role else None
    if intent.system and exchange.may_set:
        before = papers.single(exchange.db, exchange.table_id, Setting)
        save_paper(exchange, Paper(before), Paper(replace(before, system=intent.system)))
    if claimed is None:
        return NextSteps(exchange.gm_id is not None)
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
