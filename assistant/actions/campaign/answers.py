"""Messages that may answer something open: a number, a yes or no, or a roll of one's own."""

from typing import Any

from msgspec.structs import replace

from assistant.actions import Refusal, Scene, in_view, perform
from assistant.actions.campaign import calls, forgetting
from assistant.actions.campaign.checks import OneRoll, answered_with, check_of, number_path
from assistant.actions.campaign.rolling import roll
from assistant.actions.characters.feats import FEAT_SKILLS
from assistant.actions.game import supplied
from assistant.model.campaign_intents import Consent
from assistant.model.campaign_results import Denied, Notice, Puzzled, Silence
from assistant.model.character_intents import RememberLevel
from assistant.model.intent import Supply
from assistant.model.names import fold
from assistant.model.requests import Body, Check, D20Check, Modifier, Request, SuccessRoll
from assistant.model.result import Path, Result
from assistant.rules.limits import BARE_ANSWER_SECONDS
from assistant.table import characters, questions
from assistant.table.questions import OpenQuestion, Pending

_ROLLED_STATS = ("st", "dx", "ht")


@perform.register
def _request(request: Request, scene: Scene) -> Result:
    if scene.seat.has_questions:
        if isinstance(request, OneRoll):
            replied = in_view.question_replied_to(scene)
            mine = [replied] if replied and replied.person_id == scene.person_id else []
            for question in mine or in_view.open_questions(scene):
                asked = question.pending.request
                if isinstance(asked, OneRoll) and _answers(request, asked, question.pending, replied=bool(mine)):
                    return _resume(question, answered_with(asked, request), scene)
        move_on(scene)
    return roll(request, scene)


@perform.register
def _supply(supply: Supply, scene: Scene) -> Result:
    # A called roll waits for hours, and by then a bare number is more likely talk.
    fresh = [
        question
        for question in in_view.open_questions(scene)
        if question.pending.request and (scene.addressed or scene.sent_at - question.asked_at <= BARE_ANSWER_SECONDS)
    ]
    question = _chosen(scene, fresh)
    request = question.pending.request
    if request is None:
        raise _nothing_open(scene)
    path = question.pending.path or (number_path(request) if isinstance(request, OneRoll) else ())
    if supply.key:
        holder = _holder(request, path)
        if isinstance(holder, Body) and supply.key in (*_ROLLED_STATS, "move"):
            path = (*path[:-1], supply.key)
        elif not _is_about(supply, holder, path):
            return _about_something_else(supply, scene)
    filled = supplied(request, path, supply)
    if filled == request and not question.pending.path:
        return Puzzled("needs_number")
    scene.supplied = (path, supply)
    return _resume(question, filled, scene)


@perform.register
def _consent(consent: Consent, scene: Scene) -> Result:
    if in_view.level_on_offer(scene):
        if consent.yes:
            return perform(RememberLevel(), scene)
        characters.take_offered_level(scene.db, scene.table_id, scene.person_id)
        return Notice("cancelled")
    question = _chosen(scene, in_view.open_questions(scene))
    pending = question.pending
    if not consent.yes:
        questions.close(scene.db, question)
        if question.asker_id == scene.person_id:
            return Notice("cancelled")
        scene.share()
        return Notice("challenge_declined" if pending.challenge else "declined", scene.name)
    if pending.request is None:
        return forgetting.forget(scene) if scene.addressed else Silence()
    if pending.kind == "number":
        return Puzzled("needs_number") if scene.addressed else Silence()
    return _resume(question, pending.request, scene)


def _holder(request: Request, path: Path) -> object:
    holder: Any = request
    for step in path[:-1]:
        holder = holder[step] if isinstance(step, int) else getattr(holder, step)
    return holder.check if isinstance(holder, SuccessRoll) else holder


def _is_about(supply: Supply, holder: object, path: Path) -> bool:
    if isinstance(holder, Check | D20Check):
        return holder.key in ("", supply.key)
    return supply.key == path[-1] or (path[-1] == "skill" and supply.key in FEAT_SKILLS.values())


def _about_something_else(supply: Supply, scene: Scene) -> Result:
    """ "Furtività 12" is no level for Scassinare: said to the assistant, it is a roll of its own."""
    if not scene.addressed:
        return Silence()
    no_roll = supply.key in Body.__struct_fields__ and supply.key not in _ROLLED_STATS
    if no_roll or supply.has_unit or supply.value != int(supply.value):
        return Puzzled("needs_number")
    modifiers = tuple(Modifier(value) for value in supply.modifiers)
    return _request(SuccessRoll(Check(supply.name, supply.key, int(supply.value), modifiers)), scene)


def move_on(scene: Scene) -> None:
    """Whoever asks for something else is no longer about to type the number that was missing."""
    for question in in_view.open_questions(scene):
        if question.pending.kind == "number":
            questions.set_aside(scene.db, question)


def _chosen(scene: Scene, candidates: list[OpenQuestion]) -> OpenQuestion:
    """A reply to a question, even to a closed one, never answers another."""
    if scene.replied_to and scene.replied_to.question_id:
        question = in_view.question_replied_to(scene)
        if question and question.person_id != scene.person_id:
            raise Refusal(Denied("not_for_you"))
        candidates = [question] if question else []
    if not candidates:
        raise _nothing_open(scene)
    return candidates[0]


def _nothing_open(scene: Scene) -> Refusal:
    return Refusal(Puzzled("nothing_open") if scene.addressed else Silence())


def _answers(own: OneRoll, asked: OneRoll, pending: Pending, *, replied: bool) -> bool:
    mine, terms = check_of(own), check_of(asked)
    if mine.who and fold(mine.who) != fold(terms.who):
        return False
    has_number = mine.level is not None if isinstance(mine, Check) else bool(mine.modifiers)
    if type(own) is not type(asked) and (has_number or isinstance(own, D20Check) or mine.modifiers):
        return False
    same_trait = mine.key == terms.key or (replied and not mine.key)
    if pending.kind == "number":
        # "Scassinare 12" gives the missing level; with modifiers of its own it is a new request.
        restated = mine.notes or (isinstance(mine, Check) and mine.modifiers)
        return same_trait and has_number and not restated
    return same_trait or (replied and pending.kind == "challenge")


def _resume(question: OpenQuestion, request: Request, scene: Scene) -> Result:
    if not scene.move_to(question.table_id):
        raise _nothing_open(scene)
    questions.close(scene.db, question)
    move_on(scene)
    pending = question.pending
    if pending.challenge is None or not isinstance(request, SuccessRoll):
        return roll(request, scene, secret=pending.secret)
    if pending.kind == "challenge" or pending.accepted:
        return calls.take_up(pending.challenge, request.check, scene)
    return calls.issue_challenge(replace(pending.challenge, mine=request.check), scene)
