"""The one function that puts any Result into words. Each family registers its own results."""

from collections.abc import Iterable
from functools import singledispatch

from msgspec import Struct

from assistant.model.messages import Button, File
from assistant.model.result import Result
from assistant.model.text import Text
from assistant.replies.voice import Voice
from assistant.rules.limits import BUTTON_BYTES


class Explanation(Struct, frozen=True):
    text: Text
    buttons: tuple[Button, ...] = ()
    files: tuple[File, ...] = ()


def pressable(buttons: Iterable[Button]) -> tuple[Button, ...]:
    """Without those that a player's words have made too long. A cut one could ask for something else."""
    return tuple(button for button in buttons if len(button.text.encode()) <= BUTTON_BYTES)


@singledispatch
def explain(result: Result, voice: Voice, speaker: str) -> Explanation:
    """`speaker` is the name to show for whoever asked, and may be empty."""
    raise NotImplementedError(type(result).__name__)
