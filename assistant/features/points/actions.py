"""Enters points in the ledger on each sheet."""

from typing import Literal

from msgspec.structs import replace

from assistant.features.points.values import (
    AwardPoints,
    BuyLevel,
    CostUnsaid,
    PointsRefused,
    PointsShown,
    ShowPoints,
    SpendPoints,
)
from assistant.limits import LEDGER_ENTRIES, NAME_CHARACTERS, SHEET_NUMBER
from assistant.model.names import displayable
from assistant.model.notices import Declined
from assistant.model.result import Result
from assistant.model.sheet import LedgerEntry, Sheet
from assistant.model.table_state import Character
from assistant.play.exchange import Exchange
from assistant.play.finding import changeable_character, find_character, is_concealed, require_party, required_character
from assistant.play.game import Action
from assistant.play.undo import save
from assistant.storage import changes, characters


def _show(intent: ShowPoints, exchange: Exchange) -> Result:
    if intent.of_all or (not intent.who and exchange.is_gm and not find_character("", exchange)):
        return PointsShown("shown", tuple(each.sheet for each in _party(exchange)))
    character = required_character(intent.who, exchange)
    if character.owner is not None:
        return PointsShown("shown", (character.sheet,))
    if not exchange.runs_table:
        return Declined("npc_hidden", character.sheet.name)
    return exchange.privately(PointsShown("shown", (character.sheet,)))


def _award(intent: AwardPoints, exchange: Exchange) -> Result:
    exchange.require_settings()
    named = {each.id: each for each in (required_character(name, exchange) for name in intent.who)}
    for npc in (each for each in named.values() if each.owner is None and not exchange.runs_table):
        return Declined("npc_hidden", npc.sheet.name)
    result = _enter("awarded", list(named.values()) or _party(exchange), intent.amount, intent.reason, exchange)
    if intent.further and isinstance(result, PointsShown):
        exchange.also(_award(intent.further, exchange))
    return result


def _spend(intent: SpendPoints, exchange: Exchange) -> Result:
    return _enter("spent", [changeable_character(intent.who, exchange)], -intent.amount, intent.reason, exchange)


def _buy(intent: BuyLevel, exchange: Exchange) -> Result:
    result = exchange.perform(intent.change)
    buyer = find_character(intent.cost.who, exchange)
    changed = changes.sheets_of(exchange.db, exchange.table_id, exchange.undo_step) if exchange.undo_step else []
    if result.intent == "sheet" and buyer and buyer.owner and buyer.id in changed:
        amount, reason = intent.cost.amount, displayable(intent.cost.reason)
        exchange.also(_enter("spent", [buyer], -amount, reason, exchange) if amount else CostUnsaid(buyer.sheet))
    return result


def _party(exchange: Exchange) -> list[Character]:
    party = characters.party(exchange.db, exchange.table_id)
    require_party(len(party))
    return party


def _enter(
    event: Literal["awarded", "spent"], concerned: list[Character], amount: int, reason: str, exchange: Exchange
) -> Result:
    if len(reason) > NAME_CHARACTERS:
        return PointsRefused("long_reason", points=NAME_CHARACTERS)
    is_private = any(is_concealed(each, exchange) for each in concerned)
    if is_private:
        exchange.require_person()
    result = _refusal(concerned, amount)
    if result is None:
        entry = LedgerEntry(amount, displayable(reason), exchange.now)
        edits = [(each, replace(each, sheet=_with_entry(each.sheet, entry))) for each in concerned]
        save(exchange, *edits)
        result = PointsShown(event, tuple(after.sheet for _, after in edits))
        if not is_private:
            exchange.share()
    return exchange.privately(result) if is_private else result


def _refusal(concerned: list[Character], amount: int) -> Result | None:
    for sheet in (each.sheet for each in concerned):
        if not amount or sheet.points + amount > SHEET_NUMBER:
            return PointsRefused("large_points", points=SHEET_NUMBER)
        if sheet.points + amount < 0:
            return PointsRefused("not_enough_points", sheet.name, sheet.points)
    return None


def _with_entry(sheet: Sheet, entry: LedgerEntry) -> Sheet:
    return replace(sheet, points=sheet.points + entry.amount, ledger=(*sheet.ledger, entry)[-LEDGER_ENTRIES:])


ACTIONS: dict[type, Action] = {ShowPoints: _show, AwardPoints: _award, SpendPoints: _spend, BuyLevel: _buy}
