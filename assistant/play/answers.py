"""Messages that may answer something open: a number, a yes or no, or a roll of one's own."""

from typing import Any

from msgspec.structs import replace

from assistant.limits import BARE_ANSWER_SECONDS
from assistant.model.intent import Supply
from assistant.model.names import fold
from assistant.model.notices import Denied, Notice, Puzzled, Silence
from assistant.model.records import RollCalled
from assistant.model.requests import Body, Check, Consent, D20Check, DiceRoll, Modifier, Request, SuccessRoll
from assistant.model.result import Path, Result
from assistant.play import in_view
from assistant.play.exchange import Exchange, Refusal
from assistant.play.finding import find_character
from assistant.play.gaps import supplied
from assistant.play.rolling import roll
from assistant.play.terms import OneRoll, answered_with, changed, check_of, number_path
from assistant.rules.character import SAVE
from assistant.rules.skills import FEAT_SKILLS
from assistant.storage import characters, questions
from assistant.storage.questions import OpenQuestion, Pending

_ROLLED_STATS = ("st", "dx", "ht")


def requested(request: Request, exchange: Exchange) -> Result:
    if exchange.sender.has_questions:
        if isinstance(request, OneRoll):
            replied = in_view.question_replied_to(exchange)
            mine = [replied] if replied and replied.person_id == exchange.person_id else []
            for question in mine or in_view.open_questions(exchange):
                asked = question.pending.request
                if isinstance(asked, OneRoll) and _answers(request, asked, question.pending, replied=bool(mine)):
                    return _resume(question, answered_with(asked, request), exchange)
        for question in in_view.open_questions(exchange) if isinstance(request, DiceRoll) else ():
            asked = question.pending.request
            if isinstance(asked, DiceRoll) and isinstance(request, DiceRoll) and asked.expression == request.expression:
                return _resume(question, asked, exchange)
        move_on(exchange)
    return roll(request, exchange)


def supply_number(supply: Supply, exchange: Exchange) -> Result:
    # A called roll waits for hours, and by then a bare number is more likely talk.
    fresh = [
        question
        for question in in_view.open_questions(exchange)
        if question.pending.request
        and (exchange.addressed or exchange.sent_at - question.asked_at <= BARE_ANSWER_SECONDS)
    ]
    question = _chosen(exchange, fresh)
    request = question.pending.request
    if request is None:
        raise _nothing_open(exchange)
    is_complete = question.pending.kind == "call" and not question.pending.path
    if is_complete and not exchange.addressed and find_character("", exchange):
        return Silence()  # The sheet has the level, so "14" is what someone's own dice showed, or talk.
    path = question.pending.path or (number_path(request) if isinstance(request, OneRoll) else ())
    if not path:
        # The call is for dice or a feat, and has no gap for a number: it stays open.
        dice = request.expression if isinstance(request, DiceRoll) else None
        return RollCalled(exchange.name, "", "", dice=dice) if exchange.addressed else Silence()
    if supply.key:
        holder = _holder(request, path)
        if isinstance(holder, Body) and supply.key in (*_ROLLED_STATS, "move"):
            path = (*path[:-1], supply.key)
        elif not _is_about(supply, holder, path):
            return _about_something_else(supply, exchange)
    filled = supplied(request, path, supply)
    if filled == request and not question.pending.path:
        return Puzzled("needs_number")
    exchange.supplied = (path, supply)
    return _resume(question, filled, exchange)


def consent_to(consent: Consent, exchange: Exchange) -> Result:
    if in_view.level_on_offer(exchange):
        if consent.yes:
            return exchange.game.follow_ups["level"](Pending("level"), exchange)
        characters.take_offered_level(exchange.db, exchange.table_id, exchange.person_id)
        return Notice("cancelled")
    is_unasked = consent.yes and not in_view.open_questions(exchange) and exchange.sender.is_in_play
    if is_unasked and not isinstance(due := exchange.game.follow_ups["due"](Pending("due"), exchange), Silence):
        return due
    question = _chosen(exchange, in_view.open_questions(exchange))
    pending = question.pending
    if not consent.yes:
        questions.close(exchange.db, question)
        if question.asker_id == exchange.person_id:
            return Notice("cancelled")
        exchange.share()
        return Notice("challenge_declined" if pending.challenge else "declined", exchange.name)
    if pending.around:
        return Puzzled("needs_number") if exchange.addressed else Silence()
    if pending.request is None:
        return exchange.game.follow_ups[pending.kind](pending, exchange) if exchange.addressed else Silence()
    if pending.kind == "number":
        return Puzzled("needs_number") if exchange.addressed else Silence()
    request = pending.request
    if consent != Consent(True) and isinstance(request, OneRoll):
        terms = check_of(request)
        own = changed(request, modifiers=consent.modifiers, notes=consent.notes)
        character = find_character(terms.who, exchange)
        is_d20 = consent.edge and (isinstance(own, D20Check) or (character and character.sheet.system == "d20"))
        request = answered_with(
            request,
            D20Check(consent.modifiers, None, consent.edge, terms.name, terms.key, notes=consent.notes)
            if is_d20
            else own,
        )
    return _resume(question, request, exchange)


def _holder(request: Request, path: Path) -> object:
    holder: Any = request
    for step in path[:-1]:
        holder = holder[step] if isinstance(step, int) else getattr(holder, step)
    return holder.check if isinstance(holder, SuccessRoll) else holder


def _is_about(supply: Supply, holder: object, path: Path) -> bool:
    if isinstance(holder, Check | D20Check):
        return holder.key in ("", supply.key)
    return supply.key == path[-1] or (path[-1] == "skill" and supply.key in FEAT_SKILLS)


def _about_something_else(supply: Supply, exchange: Exchange) -> Result:
    """ "Furtività 12" is no level for Scassinare: said to the assistant, it is a roll of its own."""
    if not exchange.addressed:
        return Silence()
    no_roll = supply.key in Body.__struct_fields__ and supply.key not in _ROLLED_STATS
    if no_roll or supply.has_unit or supply.value != int(supply.value):
        return Puzzled("needs_number")
    modifiers = tuple(Modifier(value) for value in supply.modifiers)
    return requested(SuccessRoll(Check(supply.name, supply.key, int(supply.value), modifiers)), exchange)


def move_on(exchange: Exchange) -> None:
    """Whoever asks for something else is no longer about to type the number that was missing."""
    for question in in_view.open_questions(exchange):
        if question.pending.kind in ("number", "wording"):
            questions.set_aside(exchange.db, question)


def _chosen(exchange: Exchange, candidates: list[OpenQuestion]) -> OpenQuestion:
    """A reply to a question, even to a closed one, never answers another."""
    if exchange.replied_to and exchange.replied_to.question_id:
        question = in_view.question_replied_to(exchange)
        if question and question.person_id != exchange.person_id:
            raise Refusal(Denied("not_for_you"))
        candidates = [question] if question else []
    if not candidates:
        raise _nothing_open(exchange)
    return candidates[0]


def _nothing_open(exchange: Exchange) -> Refusal:
    return Refusal(Puzzled("nothing_open") if exchange.addressed else Silence())


def _answers(own: OneRoll, asked: OneRoll, pending: Pending, *, replied: bool) -> bool:
    mine, terms = check_of(own), check_of(asked)
    if mine.who and fold(mine.who) != fold(terms.who):
        return False
    has_number = mine.level is not None if isinstance(mine, Check) else bool(mine.modifiers)
    if type(mine) is not type(terms) and (
        has_number or (isinstance(own, D20Check) and mine.key.removesuffix(SAVE) != terms.key)
    ):
        return False
    is_unnamed = not mine.key and (replied or mine.thrown is not None)
    same_trait = is_unnamed or mine.key.removesuffix(SAVE) == terms.key.removesuffix(SAVE)
    if pending.kind == "number":
        # "Scassinare 12" gives the missing level; with modifiers of its own it is a new request.
        restated = mine.notes or (isinstance(mine, Check) and mine.modifiers)
        return same_trait and has_number and not restated
    return same_trait or (replied and pending.kind == "challenge")


def _resume(question: OpenQuestion, request: Request, exchange: Exchange) -> Result:
    if not exchange.move_to(question.table_id):
        raise _nothing_open(exchange)
    questions.close(exchange.db, question)
    move_on(exchange)
    pending = question.pending
    if pending.challenge is None or not isinstance(request, SuccessRoll):
        return roll(request, exchange, secret=pending.secret, tells_outcome=pending.tells_outcome)
    return exchange.game.follow_ups["challenge"](replace(pending, request=request), exchange)
