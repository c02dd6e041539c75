"""Keeping notes and looking them up."""

from typing import Any, Literal

from msgspec import Struct

from assistant.model.intent import Intent, LookUp
from assistant.model.papers import Note
from assistant.model.result import Result


class Which(Struct, frozen=True):
    """A note by its number or its words, or with neither the sender's latest. Secret notes are numbered apart."""

    number: int | None = None
    secret: bool = False
    about: str = ""


class KeepNote(Intent, frozen=True):
    text: str
    secret: bool = False
    unless: Intent | None = None
    """What else the words could mean, which wins if it is a request."""


class EditNote(Intent, frozen=True):
    """With no text the note is deleted."""

    which: Which
    text: str = ""
    adds: bool = False
    """The text goes after what the note says."""


class OpenNote(LookUp, frozen=True):
    which: Which


class FindNotes(LookUp, frozen=True):
    """With no words, the latest."""

    words: str = ""
    only_secret: bool = False


class SeenNote(Struct, frozen=True):
    note: Note
    secret: bool


class NotesShown(Result, frozen=True):
    """After a change, `notes` is the one that changed."""

    intent = "note"
    event: Literal["kept", "changed", "deleted", "list", "found"]
    notes: tuple[SeenNote, ...]

    def facts(self) -> dict[str, Any]:
        notes = [{"number": each.note.number, "text": each.note.text, "secret": each.secret} for each in self.notes]
        return {"event": self.event, "notes": notes}


class NoteRefused(Result, frozen=True):
    intent = "refused"
    cause: Literal["no_note", "several_notes", "long_note", "too_many_notes"]
    limit: int = 0

    def facts(self) -> dict[str, Any]:
        return {"cause": self.cause}
