"""Rolls that wait for another player."""

from msgspec.structs import replace

from assistant.limits import CALLED_ROLL_SECONDS
from assistant.model.records import RollCalled
from assistant.model.requests import CallForRoll, Check, D20Check, DiceRoll, Request, net
from assistant.model.result import Result
from assistant.play.exchange import Exchange
from assistant.play.finding import person_named
from assistant.play.rolling import ask, roll
from assistant.play.terms import OneRoll, check_of
from assistant.storage import characters
from assistant.storage.questions import Pending


def call(intent: CallForRoll, exchange: Exchange) -> Result:
    called = person_named(exchange, intent.who)
    request = intent.request.made_by(called.character)
    if called.person_id == exchange.person_id:
        return roll(request, exchange)
    if intent.is_a_save and called.person_id is None and exchange.gm_id and not exchange.is_gm:
        called = replace(called, person_id=exchange.gm_id)
    else:
        exchange.require_settings()
    if called.person_id is None:
        return roll(request, exchange)
    ask(exchange, Pending("call", request), called.person_id, CALLED_ROLL_SECONDS)
    who = called.character or characters.active_name(exchange.db, exchange.table_id, called.person_id) or called.name
    exchange.called = (*exchange.called, (called.person_id, who))
    return heard_by_all(exchange, call_for(who, request))


def call_for(who: str, request: Request) -> RollCalled:
    if isinstance(request, OneRoll):
        return call_to(who, check_of(request))
    return RollCalled(who, "", "", dice=request.expression if isinstance(request, DiceRoll) else None)


def call_to(who: str, check: Check | D20Check) -> RollCalled:
    level, target = (check.level, None) if isinstance(check, Check) else (None, check.target)
    return RollCalled(who, check.name, check.key, level, net(check.modifiers), check.notes, target)


def heard_by_all(exchange: Exchange, called: RollCalled) -> Result:
    """Even when the GM calls from their private chat: the player has to know."""
    if exchange.apart:
        exchange.announce(called)
    else:
        exchange.share()
    return called
