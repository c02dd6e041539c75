"""Asks for a number that a request lacks or a sheet leaves in doubt, with buttons for the likely answers."""

from collections.abc import Sequence

from assistant.model.messages import Button
from assistant.model.notices import LevelAsked
from assistant.model.result import Missing
from assistant.model.text import Text, plain_text
from assistant.replies.explanation import Explanation, Report
from assistant.replies.fitting import clipped_name
from assistant.replies.lists import fitted
from assistant.replies.names import asked_name
from assistant.replies.writer import Wording, Writer, joined, later, signed

_LEVELS = range(8, 16)
_QUESTIONS: dict[str | int, tuple[str, Sequence[int]]] = {
    "st": (later("What is the ST? A number is enough."), _LEVELS),
    "dx": (later("What is the DX? A number is enough."), _LEVELS),
    "ht": (later("What is the HT? A number is enough."), _LEVELS),
    "move": (later("What is the Basic Move? A number is enough."), range(3, 9)),
    "leadership": (later("What is the leader's Leadership? A group roll needs 12 or more."), range(12, 16)),
    "weight": (later("How many kilograms does it weigh?"), (1, 2, 5, 10, 20, 50)),
    "height": (later("From what height, in metres?"), (2, 3, 5, 10, 20)),
    "distance": (later("At what distance, in metres?"), (3, 5, 10, 20, 50, 100)),
    "target": (later("What number must the roll reach?"), (5, 10, 12, 15, 20, 25)),
    "modifiers": (later("What is the bonus? A number is enough."), range(8)),
}
_MOST_BUTTONS = 6


def _question(result: Missing, writer: Writer) -> Report:
    return Report("❓", _wording(result, writer))


def _ask(result: Missing, writer: Writer, speaker: str) -> Explanation:
    field = result.path[-1]
    likely = _QUESTIONS[field][1] if field in _QUESTIONS else _LEVELS
    buttons = tuple(Button(str(value), str(value)) for value in likely)
    return Explanation(_question(result, writer).text(result.who or speaker), buttons)


def _wording(result: Missing, writer: Writer) -> Text:
    if result.path[-1] in _QUESTIONS:
        return writer.say(_QUESTIONS[result.path[-1]][0])
    if result.name:
        name = asked_name(result.name, writer)
        return writer.say("What is the level of *{name}*? A number is enough.", name=name)
    if "sides" in result.path and not result.who:
        return writer.say("What number does side {side} roll against?", side=int(result.path[-2]) + 1)
    return writer.say("What number do I roll against?")


def _doubt(result: LevelAsked, writer: Writer) -> Report:
    return Report("❓", _doubt_text(result, writer))


def _ask_which(result: LevelAsked, writer: Writer, speaker: str) -> Explanation:
    if result.cause == "hyphen":
        answers = [(answer, answer) for answer in _hyphen_readings(result)]
    else:
        answers = [(f"{clipped_name(name)} {level}", str(level)) for name, level in result.choices[:_MOST_BUTTONS]]
    if result.default is not None:
        answers.append((plain_text(writer.say("Default {level}", level=result.default)), str(result.default)))
    return Explanation(_doubt(result, writer).text(result.who), tuple(Button(*answer) for answer in answers))


def _doubt_text(result: LevelAsked, writer: Writer) -> Text:
    name = asked_name(result.name, writer)
    if result.cause == "no_default":
        return writer.say(
            "*{name}* is not on the sheet and has no default. If it was learned, at what level?", name=name
        )
    if result.cause == "own_attribute":
        return writer.say("I do not know which attribute *{name}* is on. What level does that make it?", name=name)
    if result.cause == "no_bonus":
        return writer.say("*{name}* is not on the sheet. What is the bonus? A number is enough.", name=name)
    if result.cause == "d20_sheet":
        return writer.say(
            "This takes 3d6 against a GURPS level, and that is a d20 sheet. Give me a level for *{name}*, "
            "or roll it the d20 way, as in `d20+3`.",
            name=name,
        )
    if result.cause == "hyphen":
        level, penalty = _hyphen_readings(result)
        return writer.say(
            "The sheet has *{name}* at {known}. Answer `{level}` if that is the level, or `{penalty}` for a penalty.",
            name=name,
            known=result.choices[0][1],
            level=level,
            penalty=penalty,
        )
    choices = fitted([f"{clipped_name(title)} {level}" for title, level in result.choices], writer)
    if result.cause == "near":
        asked = writer.say(
            "*{name}* is not on the sheet, which has {choices}. Answer with the level to use.",
            name=name,
            choices=choices,
        )
        default = [] if result.default is None else writer.say("Its default is {level}.", level=result.default)
        return joined([asked, default], " ")
    return writer.say("Which *{name}*? The sheet has {choices}. Answer with the level.", name=name, choices=choices)


def _hyphen_readings(result: LevelAsked) -> tuple[str, str]:
    return str(result.written), f"{result.choices[0][1]} {signed(-result.written)}"


def offers(options: Sequence[str], writer: Writer) -> list[Button]:
    """A button for each request, which shows the command that it sends."""
    return [Button(command, command) for command in map(writer.command, options)]


WORDING = Wording(replies={Missing: _ask, LevelAsked: _ask_which}, reports={Missing: _question, LevelAsked: _doubt})
