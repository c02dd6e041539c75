"""Keeps the draft in the open question, and moves it from step to step."""

from msgspec.structs import replace

from assistant.features.first_sheet.answers import has_skills, label_meant, name_in, new_name_in, with_answer
from assistant.features.first_sheet.values import (
    FINISHED,
    GLOSSES,
    HERE,
    KIND,
    LATER,
    MOVED,
    ONLY_HIT_POINTS,
    PAUSED,
    STEPS,
    TAKEN,
    UNFINISHED,
    UNREAD,
    Aside,
    FirstSheet,
    Remarked,
    StepAsked,
    ToBring,
)
from assistant.features.sheets.values import WriteSheet
from assistant.language.references import callings_in
from assistant.limits import FIRST_SHEET_SECONDS
from assistant.model.papers import Setting
from assistant.model.requests import Request
from assistant.model.result import Result
from assistant.model.rolls import GameResult
from assistant.model.sheet import Sheet
from assistant.play import in_view
from assistant.play.exchange import Exchange
from assistant.play.finding import find_character
from assistant.play.game import Action
from assistant.play.rolling import ask
from assistant.rules.character import PRIMARY
from assistant.storage import characters, papers, questions
from assistant.storage.questions import Pending

_REMINDED = "reminded"


def go_on(intent: FirstSheet, exchange: Exchange) -> Result:
    exchange.require_person()
    earlier = questions.of_kind(exchange.db, exchange.person_id, KIND)
    question = next((each for each in earlier if exchange.move_to(each.table_id)), None)
    step, draft = (
        (question.pending.answers[0], question.pending.draft or Sheet("")) if question else ("name", Sheet(""))
    )
    said = label_meant(intent.answer, (LATER, HERE), exchange.lang)
    if question and said == LATER:
        questions.set_aside(exchange.db, question)
        return Remarked(PAUSED)
    if question:
        questions.close(exchange.db, question)
    problem = ""
    if intent.answer and not said:
        step, draft, problem = _answered(step, draft, intent.answer, exchange)
        draft = replace(draft, callings=tuple(dict.fromkeys((*draft.callings, *callings_in(intent.answer)))))
    if not step:
        written = exchange.perform(WriteSheet(draft))
        is_apart = exchange.incoming.private and not (exchange.away or exchange.sender.linked)
        exchange.also(Remarked(FINISHED), *[ToBring(draft.name)] * is_apart)
        return written
    ask(exchange, Pending(KIND, secret=True, answers=(step,), draft=draft), wait=FIRST_SHEET_SECONDS)
    if not (exchange.incoming.private or intent.answer):
        exchange.confide(exchange.person_id, Remarked(MOVED))
    return StepAsked(step, draft, problem)


def _answered(step: str, draft: Sheet, answer: str, exchange: Exchange) -> tuple[str, Sheet, str]:
    """The next step, or "" at the end; the draft; and what was wrong with the answer, if anything."""
    name = name_in(answer, exchange.lang) if step == "name" else new_name_in(answer)
    if name and characters.named(exchange.db, exchange.table_id, name):
        return step, draft, TAKEN
    if name and step != "name":
        return step, replace(draft, name=name), ""
    if name:
        systems = {each.sheet.system for each in characters.party(exchange.db, exchange.table_id)}
        systems = systems or set(filter(None, [papers.single(exchange.db, exchange.table_id, Setting).system]))
        return ("build", Sheet(name, systems.pop()), "") if len(systems) == 1 else ("game", Sheet(name), "")
    read = None if step == "name" else with_answer(step, draft, answer, exchange.lang)
    if read is None:
        return step, draft, UNREAD
    draft, is_closed = read
    if not is_closed and (step == "skills" or not _is_given(step, draft)):
        return step, draft, ONLY_HIT_POINTS * (step == "build" and draft.system == "d20" and bool(draft.attributes))
    return next((each for each in STEPS[STEPS.index(step) + 1 :] if not _is_given(each, draft)), ""), draft, ""


def _is_given(step: str, draft: Sheet) -> bool:
    given = {
        "build": draft.attributes.keys() >= (set(PRIMARY) if draft.system == "gurps" else {"hp"}),
        "skills": has_skills(draft),
        "weapon": bool(draft.weapons),
        "armor": bool(draft.armor) or draft.armor_class is not None,
    }
    return given.get(step, False)


def _open_step(exchange: Exchange) -> StepAsked | None:
    question = in_view.newest_question(exchange)
    draft = question.pending.draft if question else None
    return StepAsked(question.pending.answers[0], draft) if question and draft else None


def _aside(intent: Aside, exchange: Exchange) -> Result:
    asked = _open_step(exchange)
    if intent.question is None:
        return replace(asked, problem=GLOSSES[asked.draft.system]) if asked else go_on(FirstSheet(), exchange)
    result = exchange.perform(intent.question)
    if asked:
        exchange.also(asked)
    return result


def remind(request: Request, result: GameResult, exchange: Exchange) -> list[Result]:
    """At the first roll, and whenever a level had to be asked for."""
    question = in_view.unfinished_sheet(exchange) if exchange.sender.has_questions else None
    if question is None or exchange.is_gm or find_character("", exchange):
        return []
    step, *marks = question.pending.answers
    questions.amend(exchange.db, question, replace(question.pending, answers=(step, _REMINDED)))
    return [Remarked(UNFINISHED, exchange.incoming.private)] if exchange.supplied or not marks else []


ACTIONS: dict[type, Action] = {FirstSheet: go_on, Aside: _aside}
