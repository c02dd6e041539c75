"""The one function that puts any Result into words. Each family registers its own results."""

from functools import singledispatch

from msgspec import Struct

from assistant.model.messages import Button, File
from assistant.model.result import Result
from assistant.model.text import Text
from assistant.replies.voice import Voice


class Explanation(Struct, frozen=True):
    text: Text
    buttons: tuple[Button, ...] = ()
    files: tuple[File, ...] = ()


@singledispatch
def explain(result: Result, voice: Voice, speaker: str) -> Explanation:
    """`speaker` is the name to show for whoever asked, and may be empty."""
    raise NotImplementedError(type(result).__name__)
