"""Keeps lists and draws from them. One that is made in private is its author's secret."""

from assistant.features.lists.rows import read_rows
from assistant.features.lists.values import (
    DeleteList,
    Draw,
    Drawn,
    KeepList,
    ListRefused,
    ListShown,
    ListsNamed,
    ShowList,
)
from assistant.limits import LISTS
from assistant.model.names import displayable, fold
from assistant.model.papers import Paper, RandomList
from assistant.model.requests import Request
from assistant.model.result import HouseRules, Path, Result
from assistant.model.rolls import GameResult
from assistant.play.completion import Completion
from assistant.play.exchange import Exchange, Refusal
from assistant.play.finding import checked_name
from assistant.play.game import Action
from assistant.play.undo import save_paper
from assistant.rules.dice_source import DiceSource
from assistant.storage import papers


def _lists(exchange: Exchange) -> list[tuple[Paper, RandomList]]:
    """The sender's secret ones come first in private, and last in the group."""
    found = papers.every(exchange.db, exchange.table_id, RandomList, exchange.person_id)
    found = sorted(found, key=lambda paper: paper.secret != exchange.incoming.private)
    return [(paper, paper.content) for paper in found if isinstance(paper.content, RandomList)]


def _named(name: str, exchange: Exchange) -> tuple[Paper, RandomList]:
    """By its whole name, or by first words that no other has. In the group a secret name is never completed."""
    lists, key = _lists(exchange), fold(name)
    whole = [(paper, listed) for paper, listed in lists if listed.key == key]
    begun = [
        (paper, listed)
        for paper, listed in lists
        if f"{listed.key} ".startswith(f"{key} ") and (exchange.incoming.private or not paper.secret)
    ]
    if not whole and len(begun) != 1:
        raise Refusal(ListRefused("no_list", displayable(name)))
    return (whole or begun)[0]


def _told(result: ListShown, exchange: Exchange) -> Result:
    if result.secret:
        return exchange.privately(result)
    if result.event != "shown":
        exchange.share()
    return result


def _keep(intent: KeepList, exchange: Exchange) -> Result:
    exchange.require_settings()
    listed, secret = RandomList(checked_name(intent.name), read_rows(intent.text)), exchange.incoming.private
    known = {other.key: paper for paper, other in _lists(exchange) if paper.secret == secret}
    before = known.get(listed.key)
    if before is None and len(known) >= LISTS:
        return ListRefused("too_many_lists", number=LISTS)
    if before:
        exchange.require_owner(before.author)
    save_paper(exchange, before, Paper(listed, exchange.person_id, secret))
    return _told(ListShown("replaced" if before else "kept", listed, secret), exchange)


def _delete(intent: DeleteList, exchange: Exchange) -> Result:
    paper, listed = _named(intent.name, exchange)
    exchange.require_owner(paper.author)
    save_paper(exchange, paper, None)
    return _told(ListShown("deleted", listed, paper.secret), exchange)


def _show(intent: ShowList, exchange: Exchange) -> Result:
    if intent.name:
        paper, listed = _named(intent.name, exchange)
        return _told(ListShown("shown", listed, paper.secret), exchange)
    seen = [(paper, listed) for paper, listed in _lists(exchange) if exchange.incoming.private or not paper.secret]
    named = ListsNamed(tuple(listed.name for _, listed in seen))
    return exchange.privately(named) if any(paper.secret for paper, _ in seen) else named


def complete(draw: Draw, completion: Completion, path: Path) -> Request:
    if draw.rows:
        return draw
    _, listed = _named(draw.name, completion.exchange)
    return Draw(listed.name, listed.rows)


def resolve(draw: Draw, dice: DiceSource, house: HouseRules) -> GameResult:
    listed = RandomList(draw.name, draw.rows)
    return Drawn(listed, tuple(dice.roll(*listed.dice)))


ACTIONS: dict[type, Action] = {KeepList: _keep, DeleteList: _delete, ShowList: _show}
