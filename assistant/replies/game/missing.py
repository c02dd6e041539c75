"""Asks for a number that a request lacks, with buttons for the likely answers."""

from collections.abc import Sequence

from assistant.model.messages import Button
from assistant.model.result import Missing
from assistant.model.text import Text
from assistant.replies.explanation import Explanation, explain
from assistant.replies.game.account import Account, account
from assistant.replies.game.names import asked_name
from assistant.replies.voice import Voice, later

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


@account.register
def _question(result: Missing, voice: Voice) -> Account:
    return Account("❓", _wording(result, voice))


@explain.register
def _ask(result: Missing, voice: Voice, speaker: str) -> Explanation:
    field = result.path[-1]
    likely = _QUESTIONS[field][1] if field in _QUESTIONS else _LEVELS
    buttons = tuple(Button(str(value), str(value)) for value in likely)
    return Explanation(_question(result, voice).text(result.who or speaker), buttons)


def _wording(result: Missing, voice: Voice) -> Text:
    if result.path[-1] in _QUESTIONS:
        return voice.say(_QUESTIONS[result.path[-1]][0])
    if result.name:
        name = asked_name(result.name, voice)
        return voice.say("What is the level of *{name}*? A number is enough.", name=name)
    if "sides" in result.path and not result.who:
        return voice.say("What number does side {side} roll against?", side=int(result.path[-2]) + 1)
    return voice.say("What number do I roll against?")
