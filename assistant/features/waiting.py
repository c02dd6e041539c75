"""Who the table is waiting for: called rolls, the rolls that a fight has made due, and the turn."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from assistant.feature import Feature
from assistant.language.frames import Command, Reading, SetPhrase, in_play, plain_frame
from assistant.limits import CALLED_ROLL_SECONDS, WAITED_CALL_SECONDS
from assistant.model.intent import LookUp
from assistant.model.messages import Button
from assistant.model.records import RollCalled
from assistant.model.result import Result
from assistant.model.text import Span, Text
from assistant.play.calls import call_for
from assistant.play.exchange import Exchange
from assistant.play.fight import Fight
from assistant.play.terms import OneRoll, check_of
from assistant.replies.explanation import Explanation
from assistant.replies.records import called_for
from assistant.replies.writer import Wording, Writer, joined, later
from assistant.storage import characters, people, questions

_MOST_SHOWN = 20
_OWED = {
    "turn": later("their turn"),
    "defense": later("a defense"),
    "damage": later("the damage"),
    "challenge": later("an answer to a challenge"),
}
_A_DUE_ROLL = later("a roll that a wound made due")


class ShowWaiting(LookUp, frozen=True):
    pass


class Owed(Struct, frozen=True):
    name: str
    person: int | None
    kind: str
    """ "call", "challenge", "turn", or the kind of a roll that is due."""
    call: RollCalled | None = None


class Waiting(Result, frozen=True):
    intent = "pending"
    owed: tuple[Owed, ...]

    def facts(self) -> dict[str, Any]:
        return {"who": sorted({each.name for each in self.owed})}


def waited_for(exchange: Exchange) -> Waiting:
    return Waiting((*_in_the_fight(exchange), *_calls(exchange)))


def _in_the_fight(exchange: Exchange) -> Iterator[Owed]:
    fight = Fight(exchange)
    for holder, due in fight.all_dues():
        debtor = fight.owed_by(holder, due)
        if not debtor.hidden:
            yield Owed(debtor.sheet.name, debtor.player or exchange.gm_id, due.kind)
    if acting := fight.up_next() or fight.acting:
        yield Owed(acting.sheet.name, acting.player or exchange.gm_id, "turn")
    elif fight.order:
        yield Owed(fight.order.fighters[fight.order.position].name, exchange.gm_id, "turn")


def _calls(exchange: Exchange) -> Iterator[Owed]:
    db, table = exchange.db, exchange.table_id
    names = people.names(db, table)
    for question in questions.calls_at(db, table, exchange.sent_at - WAITED_CALL_SECONDS):
        person, request = question.person_id, question.pending.request
        if request is not None and person in names and not people.has_left(db, table, person):
            named = check_of(request).who if isinstance(request, OneRoll) else ""
            who = named or characters.active_name(db, table, person) or names[person]
            # Whoever is reminded will answer with a bare "I roll".
            questions.renew(db, question, exchange.sent_at + CALLED_ROLL_SECONDS)
            yield Owed(who, person, question.pending.kind, call_for(who, request))


def _show(intent: ShowWaiting, exchange: Exchange) -> Result:
    waiting = waited_for(exchange)
    if exchange.addressed and not exchange.secret:
        first_names = {each.person: each.name for each in reversed(waiting.owed[:_MOST_SHOWN])}
        exchange.called = tuple(
            (person, name) for person, name in first_names.items() if person and person != exchange.person_id
        )
        if exchange.called:
            exchange.share()
    return waiting


def waiting_lines(waiting: Waiting, writer: Writer) -> list[Text]:
    by_name: dict[str, dict[str, None]] = {}
    for each in waiting.owed:
        by_name.setdefault(each.name, {})[_what(each, writer)] = None
    lines = [[Span("⏳ "), Span(name, "bold"), Span(f": {', '.join(what)}")] for name, what in by_name.items()]
    more = len(lines) - _MOST_SHOWN
    return lines[:_MOST_SHOWN] + [writer.plural("and {count} more", "and {count} more", more)] * (more > 0)


def _what(owed: Owed, writer: Writer) -> str:
    if owed.kind == "call" and owed.call:
        return called_for(owed.call, writer)
    return writer.term(_OWED.get(owed.kind, _A_DUE_ROLL))


def _shown(result: Waiting, writer: Writer, speaker: str) -> Explanation:
    if not result.owed:
        return Explanation(writer.say("Nobody is waited for: no roll is open, and no turn order runs."))
    is_called = any(each.kind == "call" for each in result.owed)
    buttons = (Button(writer.term("Roll"), writer.term("/accept")),) if is_called else ()
    return Explanation(joined(waiting_lines(result, writer)), buttons)


FEATURE = Feature(
    reading=Reading(
        frames=[plain_frame("look.waiting", "awaited", ShowWaiting(), "waiting", in_play)],
        phrases={"waiting": SetPhrase(ShowWaiting(), in_play)},
        commands={"waiting": Command(later("/waiting"), later("Who has yet to roll or act"), alone="waiting")},
    ),
    actions={ShowWaiting: _show},
    wordings=[
        Wording(
            replies={Waiting: _shown},
            help={"campaign": (later("`/waiting` mentions whoever has yet to roll or act."),)},
        )
    ],
)
