"""Words for help, hints and what was not understood."""

from assistant.replies.conversation import doubts, help_pages, small_talk
from assistant.replies.conversation.commands import menu
from assistant.replies.conversation.labels import label

__all__ = ["doubts", "help_pages", "label", "menu", "small_talk"]
