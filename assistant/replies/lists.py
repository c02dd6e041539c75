"""Lists that may be too long for one message."""

from collections.abc import Sequence

from assistant.model.text import Span, Text
from assistant.replies.fitting import width
from assistant.replies.writer import Writer, joined

LIST_ROOM = 1000
PAGE_ROOM = 3 * LIST_ROOM
"""For a list that is the whole reply."""


def fitted(items: Sequence[str], writer: Writer, room: int = LIST_ROOM, separator: str = ", ") -> Text:
    """As many as there is room for, and how many more there are."""
    shown = 0
    while shown < len(items) and (room := room - width(items[shown]) - len(separator)) >= 0:
        shown += 1
    listed = [Span(separator.join(items[:shown]))] if shown else []
    if shown == len(items):
        return listed
    return joined([listed, writer.plural("and {count} more", "and {count} more", len(items) - shown)], separator)
