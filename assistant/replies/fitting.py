"""Keeps replies within one message, whatever players write. Lengths are UTF-16 units, as the networks count."""

from assistant.limits import NAME_CHARACTERS
from assistant.model.text import Span, Text, plain_text

REPLY_ROOM = 3500
"""Leaves space for what the table adds, such as where a roll came from."""


def width(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def units(text: Text) -> int:
    return width(plain_text(text))


def fits(text: Text) -> bool:
    return units(text) <= REPLY_ROOM


def shortened(text: str, room: int) -> str:
    return text if 2 * len(text) <= room or width(text) <= room else _cut(text, room)


def clipped_name(name: str) -> str:
    return shortened(name, NAME_CHARACTERS)


def clipped(text: Text, room: int) -> Text:
    whole = plain_text(text)
    if 2 * len(whole) <= room or width(whole) <= room:
        return text
    kept: Text = []
    for span in text:
        if width(span.text) >= room:
            return [*kept, Span(_cut(span.text, room), span.style, span.user)]
        kept.append(span)
        room -= width(span.text)
    return kept


def _cut(text: str, room: int) -> str:
    """Ends in an ellipsis, and never in half a character."""
    return text.encode("utf-16-le", "surrogatepass")[: 2 * max(room - 1, 0)].decode("utf-16-le", "ignore") + "…"
