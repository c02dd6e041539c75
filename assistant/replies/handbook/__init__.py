"""Rule cards, their list, and changes to a table's own."""

from assistant.replies.handbook import cards, editing

__all__ = ["cards", "editing"]
