"""Rich text that belongs to no network. Each adapter escapes it once, when it renders."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec import Struct

Style: TypeAlias = Literal["plain", "bold", "italic", "code", "block"]


class Span(Struct, frozen=True, array_like=True, gc=False):
    """A run of text in one style. It may hold line breaks; a `block` is monospaced and stands on lines of its own."""

    text: str
    style: Style = "plain"
    user: str = ""
    """The account that this run mentions, on the network that the reply goes to."""


Text: TypeAlias = list[Span]
NEW_LINE = Span("\n")


def plain_text(text: Iterable[Span]) -> str:
    return "".join([span.text for span in text])
