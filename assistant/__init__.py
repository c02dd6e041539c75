"""The assistant, whatever network it speaks on. These names are the whole public surface."""

from typing import TYPE_CHECKING

from assistant.limits import FILE_BYTES as MAX_FILE_BYTES
from assistant.limits import PIPE_LINE_BYTES as MAX_LINE_BYTES
from assistant.model.messages import Address, Answer, Button, File, Incoming, Mention, Reply
from assistant.model.text import Span
from assistant.storage.copies import check_database, copy_database
from assistant.storage.errors import StorageError
from assistant.storage.store import DATABASE_FORMAT, DATABASE_NAME

if TYPE_CHECKING:
    from assistant.facade import Assistant

__all__ = [
    "DATABASE_FORMAT",
    "DATABASE_NAME",
    "MAX_FILE_BYTES",
    "MAX_LINE_BYTES",
    "Address",
    "Answer",
    "Assistant",
    "Button",
    "File",
    "Incoming",
    "Mention",
    "Reply",
    "Span",
    "StorageError",
    "check_database",
    "copy_database",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> type:
        """Loads the grammar and the handlers only for those who ask for the Assistant."""
        if name != "Assistant":
            raise AttributeError(name)
        from assistant.facade import Assistant

        return Assistant
