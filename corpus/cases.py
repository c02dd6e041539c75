"""Loads the lines that README.md describes, plays them through an Assistant and judges its answers.

assistant = new_assistant()
for case in load(path):
    outcome = play(assistant, case)

Or step by step: `verdict(case, assistant.handle(incoming(case, reach(assistant, case))))`.
"""

import json
import re
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, TypeAlias

from msgspec import Struct, ValidationError, convert
from msgspec.structs import replace

from assistant import Answer, Assistant, File, Incoming

Verdict: TypeAlias = Literal["right", "declined", "wrong"]
User: TypeAlias = Literal["gm", "ada", "bruno", "carla"]

NAMES: dict[User, str] = {"gm": "Marco", "ada": "Ada", "bruno": "Bruno", "carla": "Carla"}
DECLINING = frozenset({"none", "clarify", "unknown", "refused"})

NOW = 1_800_000_000.0
_THREES = (3,) * 300
_FACES = re.compile(r" (\[\d+(?:, ?\d+)*\])$")
_TOLERANCE = 0.01
_LOOKS = (*(f"{user}: /scheda" for user in NAMES), "gm: /condizioni", "gm: /turni")


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    table: str = ""
    setup: tuple[str, ...] = ()
    names: dict[User, str] = {}


class Attachment(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    text: str


class Labelled(Struct, frozen=True, forbid_unknown_fields=True):
    """A message and what must come of it."""

    text: str
    intent: str | tuple[str, ...]
    user: User = "ada"
    facts: dict[str, Any] = {}
    shows: tuple[str, ...] = ()
    hides: tuple[str, ...] = ()
    secret: bool = False
    or_ask: bool = False

    @property
    def intents(self) -> tuple[str, ...]:
        return (self.intent,) if isinstance(self.intent, str) else self.intent


class Case(Labelled, frozen=True):
    kind: str = ""
    lang: str | None = None
    table: str = ""
    before: tuple[str, ...] = ()
    addressed: bool = False
    private: bool = False
    admin: bool = False
    reply: bool = False
    dice: tuple[int, ...] = ()
    file: Attachment | None = None
    then: tuple[Labelled, ...] = ()
    at: Table = Table()
    """The line that `table` names. `load` fills it in."""
    chat: str = ""
    """The file and line of the case, which also name its chat. `load` fills it in."""


class Outcome(Struct, frozen=True):
    verdict: Verdict
    answer: Answer
    """To the judged message, or to the look-up of `then` that spoiled the verdict."""


def load(path: Path) -> list[Case]:
    """Raises ValueError, with the file and line, at one that is malformed or names a table not yet set up."""
    tables = {"": Table()}
    cases = []
    for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
        if not line.strip():
            continue
        where = f"{path}:{number}"
        try:
            fields = json.loads(line)
            if "setup" in fields:
                table = convert(fields, Table)
                tables[table.table] = table
            else:
                case = convert(fields, Case)
                cases.append(replace(case, at=tables[case.table], chat=where))
        except (json.JSONDecodeError, ValidationError) as error:
            raise ValueError(f"{where}: {error}") from error
        except KeyError as error:
            raise ValueError(f"{where}: no table called {error}") from error
    return cases


def new_assistant() -> Assistant:
    """In memory, with a clock that stands still. It can play any number of cases, each of them once."""
    return Assistant(clock=lambda: NOW)


def reach(assistant: Assistant, case: Case) -> str | None:
    """Plays all that precedes the judged message. Returns the id of the reply that it answers, if it answers one."""
    answers = [assistant.handle(_scripted(case, line)) for line in (*case.at.setup, *case.before)]
    return answers[-1].replies[0].id if case.reply and answers[-1].replies else None


def incoming(case: Case, reply_to: str | None = None) -> Incoming:
    """The judged message. `reply_to` is what `reach` returned."""
    message = _message(case, case.user, case.text, addressed=case.addressed or case.reply)
    return replace(
        message,
        chat=message.user if case.private else message.chat,
        private=case.private,
        admin=case.admin,
        reply_to=reply_to,
        file=case.file and File(case.file.name, case.file.text.encode()),
        dice=case.dice + _THREES,
    )


def verdict(case: Labelled, answer: Answer) -> Verdict:
    """By the answer alone: `play` also looks at the table afterwards."""
    if case.intents == ("none",):
        return "right" if answer.intent == "none" and not answer.replies else "wrong"
    if case.intents == ("unknown",):
        return "right" if answer.intent in ("unknown", "clarify") and _is_as_labelled(case, answer) else "wrong"
    if answer.intent in case.intents and _is_as_labelled(case, answer):
        return "right"
    # With "wrong_face" it set out to roll other dice, and only the given faces stopped it.
    if answer.intent not in DECLINING or answer.facts.get("reason") == "wrong_face":
        return "wrong"
    return "right" if case.or_ask and answer.intent != "none" else "declined"


def play(assistant: Assistant, case: Case) -> Outcome:
    """The whole case. A right answer is wrong after all if a look-up fails, or if silence changed the table."""
    answer = assistant.handle(incoming(case, reach(assistant, case)))
    outcome = Outcome(verdict(case, answer), answer)
    if outcome.verdict != "right" or answer.intent not in case.intents:
        return outcome
    if answer.intent == "none" and _changed_the_table(assistant, case):
        return Outcome("wrong", answer)
    for look_up in case.then:
        found = assistant.handle(_message(case, look_up.user, look_up.text, addressed=True))
        if verdict(look_up, found) != "right":
            return Outcome("wrong", found)
    return outcome


def holds(label: object, found: object) -> bool:
    """Whether the label is a part of what was found."""
    if isinstance(label, dict):
        return isinstance(found, dict) and all(_fact_holds(key, value, found.get(key)) for key, value in label.items())
    if isinstance(label, list):
        return isinstance(found, list | tuple) and len(label) == len(found) and all(map(holds, label, found))
    if isinstance(label, bool) or isinstance(found, bool):
        return label is found
    if isinstance(label, int | float) and isinstance(found, int | float):
        return abs(label - found) <= _TOLERANCE
    if isinstance(label, str) and isinstance(found, str):
        return label.casefold() == found.casefold()
    return label == found


def is_secret(answer: Answer) -> bool:
    """Whether something went in private, and the group saw no number."""
    public = [reply.text for reply in answer.replies if reply.to.kind == "chat"]
    return len(public) < len(answer.replies) and not any(map(str.isdigit, "".join(public)))


def _fact_holds(key: str, label: object, found: object) -> bool:
    if key == "topic" and isinstance(label, list):
        return found in label
    return holds(label, found)


def _is_as_labelled(case: Labelled, answer: Answer) -> bool:
    text = _comparable("\n".join(reply.text for reply in answer.replies))
    return (
        holds(case.facts, answer.facts)
        and _does_no_more(case, answer)
        and all(_comparable(part) in text for part in case.shows)
        and not any(_comparable(part) in text for part in case.hides)
        and (not case.secret or is_secret(answer))
    )


def _does_no_more(case: Labelled, answer: Answer) -> bool:
    """The facts speak of the first roll or character, and would hide further ones that nobody asked for."""
    if answer.intent in ("success_roll", "d20_check", "dice") and "rolls" not in case.facts:
        rolls = [(each.get("intent"), each.get("effective"), each.get("max")) for each in answer.facts.get("rolls", ())]
        return len(rolls) < 2 or len(set(rolls)) > 1
    changed = {change.get("name") for change in answer.facts.get("changes", ())}
    if answer.intent == "pools" and isinstance(case, Case) and case.kind:
        return (len(changed) > 1) == ("name" not in case.facts)
    return True


def _comparable(text: str) -> str:
    return text.casefold().replace("−", "-")


def _changed_the_table(assistant: Assistant, case: Case) -> bool:
    return _state(assistant, case) != _state_after((*case.at.setup, *case.before), tuple(case.at.names.items()))


@lru_cache(maxsize=64)
def _state_after(lines: tuple[str, ...], names: tuple[tuple[User, str], ...]) -> list[dict[str, Any]]:
    """That of a twin table, which never hears the judged message."""
    twin = Case("", "none", at=Table(setup=lines, names=dict(names)), chat="twin")
    with closing(new_assistant()) as assistant:
        reach(assistant, twin)
        return _state(assistant, twin)


def _state(assistant: Assistant, case: Case) -> list[dict[str, Any]]:
    return [assistant.handle(_scripted(case, line)).facts for line in _LOOKS]


def _scripted(case: Case, line: str) -> Incoming:
    speaker, _, said = line.partition(": ")
    text, *faces = _FACES.split(said)
    message = _message(case, convert(speaker.removesuffix("@"), User), text, addressed=speaker.endswith("@"))
    return replace(message, dice=(*json.loads(faces[0]), *_THREES)) if faces else message


def _message(case: Case, user: User, text: str, *, addressed: bool) -> Incoming:
    """People are the case's own too, since a person's language and private chat outlive a table."""
    return Incoming(
        text,
        chat=case.chat,
        user=f"{case.chat} {user}",
        name=case.at.names.get(user, NAMES[user]),
        addressed=addressed,
        dice=_THREES,
        direct=True,
    )
