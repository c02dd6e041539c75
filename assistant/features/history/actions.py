"""Earlier rolls: the list, the explanation, the same roll once more, luck and the export."""

from itertools import accumulate

from msgspec.structs import replace

from assistant.features.history.values import Explained, Export, Exported, History, Listing, Luck, Stats, Why
from assistant.limits import (
    EXPORTED_DICE,
    EXPORTED_LOG_BYTES,
    EXPORTED_ROLLS,
    HISTORY_ROLLS,
    PLAYERS_IN_STATISTICS,
    WAITING_FILE_BYTES,
)
from assistant.model.names import displayable, fold
from assistant.model.notices import Declined, Lacking
from assistant.model.papers import Note, Paper, RandomList, Stash
from assistant.model.records import Entry
from assistant.model.requests import Request
from assistant.model.result import Result
from assistant.model.table_state import Character
from assistant.play import in_view
from assistant.play.exchange import Exchange
from assistant.play.finding import find_character, person_named, players_called
from assistant.play.game import Action
from assistant.play.recall import opened, replayed
from assistant.rules.limits import LARGEST_NUMBER
from assistant.rules.luck import fairness, main_tally
from assistant.storage import characters, luck, merging, outbox, papers, people, rolls
from assistant.storage.rolls import PUBLIC

_USUAL_COUNT = 10


def _history(intent: History, exchange: Exchange) -> Result:
    count = min(max(intent.count or _USUAL_COUNT, 1), HISTORY_ROLLS)
    # The GM rolls for NPCs.
    person_id = (person_named(exchange, intent.who).person_id or exchange.gm_id) if intent.who else None
    found = rolls.latest(exchange.db, exchange.table_id, PUBLIC, count, person_id)
    return Listing(tuple(replayed(one, exchange.game) for one in reversed(found)))


def _why(intent: Why, exchange: Exchange) -> Result:
    if intent.roll is not None:
        found = rolls.by_number(exchange.db, exchange.table_id, PUBLIC, min(intent.roll, LARGEST_NUMBER))
    elif in_view.replies_to_a_roll(exchange):
        found = in_view.roll_replied_to(exchange)
    else:
        found = in_view.recent_roll(exchange) or next(
            iter(rolls.latest(exchange.db, exchange.table_id, PUBLIC, 1)), None
        )
    roll = opened(found, exchange)
    request = roll.play.request
    if isinstance(request, Request) and request.unveiled != request and exchange.keeps_npcs:
        whole = replace(roll, play=replace(roll.play, request=request.unveiled))
        return exchange.privately(Explained(replayed(whole, exchange.game)))
    return Explained(replayed(roll, exchange.game))


def _stats(intent: Stats, exchange: Exchange) -> Result:
    tallies = luck.tallies(exchange.db, exchange.table_id)
    if intent.who:
        character = find_character(intent.who, exchange)
        wanted = players_called(intent.who, exchange) or ([character.owner] if character and character.owner else [])
        if not wanted:
            return Lacking("no_player", displayable(intent.who))
        tallies = {person: own for person, own in tallies.items() if person in wanted}
    names = people.names(exchange.db, exchange.table_id)
    players = [(names.get(person, ""), main_tally(own)) for person, own in tallies.items()]
    players.sort(key=lambda player: -player[1].rolls)
    test = fairness(tally for own in tallies.values() for tally in own)
    return Luck(tuple(players[:PLAYERS_IN_STATISTICS]), test, intent.asks_if_rigged)


def _export(intent: Export, exchange: Exchange) -> Result:
    if outbox.bytes_waiting(exchange.db, exchange.person_id) > WAITING_FILE_BYTES:
        return Declined("file_waiting")
    entries, cut = _log(exchange) if intent.what != "sheets" else (None, False)
    if intent.what == "log":
        return Exported(entries, None, cut)
    everyone = characters.every(exchange.db, exchange.table_id, hidden=True)
    everyone = _with_names_of_their_own(everyone)
    npcs = tuple(character.sheet for character in everyone if character.owner is None)
    if npcs and exchange.keeps_npcs and not exchange.incoming.anonymous:
        hidden = tuple(character.sheet.name for character in everyone if character.hidden)
        exchange.whisper(Exported(None, npcs, npcs=True, hidden=hidden))
    sheets = tuple(character.sheet for character in everyone if character.owner is not None)
    return Exported(entries, sheets, cut, papers=_papers(exchange) if intent.what == "all" else ())


def _papers(exchange: Exchange) -> tuple[Paper, ...]:
    """The public ones. The sender's secret ones go to them alone."""
    kinds = (Note, RandomList, Stash)
    found = [each for kind in kinds for each in papers.every(exchange.db, exchange.table_id, kind, exchange.person_id)]
    if secret := tuple(each for each in found if each.secret):
        exchange.whisper(Exported(None, None, papers=secret))
    return tuple(each for each in found if not each.secret and each.content != Stash())


def _with_names_of_their_own(everyone: list[Character]) -> list[Character]:
    """A hidden NPC may share its name, which a file that is to be imported cannot."""
    in_play = {fold(each.sheet.name) for each in everyone if not each.hidden}
    taken = {fold(each.sheet.name) for each in everyone}
    return [
        replace(each, sheet=replace(each.sheet, name=merging.free_name(each.sheet.name, taken)))
        if each.hidden and fold(each.sheet.name) in in_play
        else each
        for each in everyone
    ]


def _log(exchange: Exchange) -> tuple[tuple[Entry, ...], bool]:
    """Public rolls alone, whoever asks: a file gets passed around."""
    fitting, is_cut = rolls.fitting(exchange.db, exchange.table_id, EXPORTED_ROLLS, EXPORTED_LOG_BYTES)
    found = rolls.latest(exchange.db, exchange.table_id, PUBLIC, fitting)
    count = sum(dice <= EXPORTED_DICE for dice in accumulate(len(roll.play.dice) for roll in found))
    return tuple(replayed(roll, exchange.game) for roll in reversed(found[:count])), is_cut or count < len(found)


ACTIONS: dict[type, Action] = {History: _history, Why: _why, Stats: _stats, Export: _export}
