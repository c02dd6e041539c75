"""Builds a recap from the record. It reads public rolls, players' sheets, and no secret but the reader's own notes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal

from assistant.features.recap.periods import periods
from assistant.features.recap.values import CloseEvening, Happened, OpenEvening, Recap, ShowRecap, Tally
from assistant.features.waiting import waited_for
from assistant.limits import CLOSED_EVENINGS, PAUSE_SECONDS, RECAP_EVENTS, RECAP_ROLLS, TURN_ORDER_PLACES
from assistant.model.notices import Notice
from assistant.model.papers import Closings, Note, Paper
from assistant.model.records import Entry
from assistant.model.result import Result
from assistant.model.sheet import Sheet
from assistant.play.exchange import Exchange
from assistant.play.game import Action
from assistant.play.recall import replayed
from assistant.play.terms import OneRoll, check_of
from assistant.play.undo import save_paper
from assistant.storage import changes, characters, conditions, events, papers, rolls, turns
from assistant.storage.events import Event
from assistant.storage.rolls import PUBLIC, StoredRoll

_NOTABLE_ROLLS = 3
_FEWEST_MOMENTS_OF_AN_EVENING = 10
_LAST_BLOWS = 4
_MOST_DICE_OF_A_CHECK = 6


class _Record:
    """The latest of all that a recap tells, oldest first."""

    def __init__(self, exchange: Exchange) -> None:
        db, table = exchange.db, exchange.table_id
        reader = exchange.person_id if exchange.incoming.private else None
        self._exchange = exchange
        self.party = [each.sheet for each in characters.party(db, table)]
        self.rolls = rolls.latest(db, table, PUBLIC, RECAP_ROLLS)[::-1]
        self.events = events.latest(db, table, RECAP_EVENTS)[::-1]
        self.awards = [(sheet.name, each) for sheet in self.party for each in sheet.ledger if each.amount > 0]
        found = papers.every(db, table, Note, reader)
        self.notes = [(each.content, each.secret) for each in found if isinstance(each.content, Note)]
        self.notes.sort(key=lambda pair: (pair[0].at, pair[0].number))

    def stretches(self, closings: Sequence[float]) -> list[tuple[float, float]]:
        """Once play has paused, loot that was booked just after the farewell belongs to that evening."""
        moments = self._moments()
        found = periods(moments, closings)
        since = [each for each in moments if closings and each > closings[-1]]
        later = sum(start > closings[-1] for start, _ in found) if since else 0
        if 1 < later < len(found) and len(since) < _FEWEST_MOMENTS_OF_AN_EVENING:
            return [(found[later][0], found[0][1]), *found[later + 1 :]]  # A few stray moves over the days since.
        (start, end), (first, last) = (*found, (0.0, 0.0), (0.0, 0.0))[:2]
        is_an_afterthought = start - last < PAUSE_SECONDS < self._exchange.now - end
        has_rolls = any(each.at >= start for each in self.rolls)
        return [(first, end), *found[2:]] if found[1:] and is_an_afterthought and not has_rolls else found

    def _moments(self) -> list[float]:
        return [
            *(each.at for each in self.rolls),
            *(each.at for each in self.events),
            *(entry.at for _, entry in self.awards),
            *(note.at for note, _ in self.notes),
        ]

    def between(self, start: float, end: float) -> Happened:
        rolled = [each for each in self.rolls if start <= each.at <= end]
        notes = tuple("🔒 " * secret + note.text for note, secret in self.notes if start <= note.at <= end)
        points = Counter[str]()
        for name, entry in self.awards:
            points[name] += entry.amount * (start <= entry.at <= end)
        # What is booked before a table's first roll is the gear that it starts with.
        begun = self.rolls[0].at if 0 < len(self.rolls) < RECAP_ROLLS else start
        happened = [each for each in self.events if start <= each.at <= end and (each.at >= begun or not each.item)]
        tallies = _tallies(happened, +points, self.party)
        return Happened(
            self._exchange.now - end, len(rolled), notes, self._notable(rolled), tallies, self._foes(rolled)
        )

    def _foes(self, rolled: Sequence[StoredRoll]) -> tuple[Sheet, ...]:
        """The NPCs who were fought, as they are now."""
        db, table = self._exchange.db, self._exchange.table_id
        blows = [each.play.request for each in rolled if each.play.step and hasattr(each.play.request, "foe")]
        names = dict.fromkeys(name for each in blows for name in (getattr(each, "foe", ""), _striker(each)))
        found = (characters.named(db, table, name) for name in list(filter(None, names))[:TURN_ORDER_PLACES])
        return tuple(each.sheet for each in found if each and each.owner is None)

    def _notable(self, rolled: Sequence[StoredRoll]) -> tuple[Entry, ...]:
        checks = (each for each in rolled if len(each.play.dice) <= _MOST_DICE_OF_A_CHECK)
        entries = (replayed(each, self._exchange.game) for each in checks)
        if self._exchange.sender.has_turns:  # Whoever comes back to a fight wants its last blows.
            db, table = self._exchange.db, self._exchange.table_id
            booked = [each for each in rolled if each.play.step][-2 * _LAST_BLOWS :]
            blows = [each for each in booked if changes.numbered(db, table, each.play.step)][-_LAST_BLOWS:]
            return tuple(replayed(each, self._exchange.game) for each in blows)
        players = {"", *(sheet.name for sheet in self.party)}
        return tuple(each for each in entries if each.who in players and _is_critical(each))[-_NOTABLE_ROLLS:]


def _striker(blow: object) -> str:
    return check_of(blow).who if isinstance(blow, OneRoll) else ""


def _is_critical(entry: Entry) -> bool:
    facts = entry.result.facts()
    return str(facts.get("outcome")).startswith("critical") or facts.get("natural") in (1, 20)


def _tallies(happened: Sequence[Event], points: Counter[str], party: Sequence[Sheet]) -> tuple[Tally, ...]:
    wounds = Counter[str]()
    loot: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(int))
    for event in happened:
        if event.item:
            loot[event.name][event.item] += event.amount
        else:
            wounds[event.name] += int(event.amount)
    kept = {name: {item: round(n, 2) for item, n in gains.items() if round(n, 2) > 0} for name, gains in loot.items()}
    names = sorted({*wounds, *filter(kept.get, kept), *points}, key=lambda name: (not name, name))
    of_d20 = {sheet.name for sheet in party if sheet.system == "d20"}
    return tuple(Tally(name, wounds[name], points[name], kept.get(name, {}), name in of_d20) for name in names)


def _recap(event: Literal["shown", "closed"], back: int, exchange: Exchange) -> Recap:
    db, table, record = exchange.db, exchange.table_id, _Record(exchange)
    stretches = record.stretches(papers.single(db, table, Closings).times)[back - 1 :]
    happened = record.between(*stretches[0]) if stretches else None
    earlier = back + 1 if stretches[1:] else None
    if back > 1:
        return Recap(event, happened, earlier)
    order = turns.current(db, table)
    scene = tuple(each.name for each in conditions.every(db, table) if each.scene_wide)
    party = tuple(record.party)
    return Recap(event, happened, earlier, party, order.round if order else None, scene, waited_for(exchange))


def _show(intent: ShowRecap, exchange: Exchange) -> Result:
    return _recap("shown", max(intent.back, 1), exchange)


def _close(intent: CloseEvening, exchange: Exchange) -> Result:
    exchange.require_settings()
    before = papers.single(exchange.db, exchange.table_id, Closings)
    after = Closings((*before.times, exchange.now)[-CLOSED_EVENINGS:])
    save_paper(exchange, Paper(before), Paper(after))
    if not exchange.incoming.private:  # There it may hold the GM's secret notes.
        exchange.share()
    return _recap("closed", 1, exchange)


ACTIONS: dict[type, Action] = {
    ShowRecap: _show,
    CloseEvening: _close,
    OpenEvening: lambda intent, exchange: Notice("evening_open"),
}
