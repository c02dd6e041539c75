"""Notes, each under its number."""

from assistant.features.notes.values import NoteRefused, NotesShown, SeenNote
from assistant.limits import NOTE_CHARACTERS
from assistant.model.text import Span
from assistant.replies.explanation import Explanation
from assistant.replies.fitting import shortened
from assistant.replies.lists import PAGE_ROOM, fitted
from assistant.replies.writer import Wording, Writer, joined, later

_CHANGES = {
    "kept": later("📝 Note {number} is kept:"),
    "changed": later("📝 Note {number} now reads:"),
    "deleted": later("🗑 Note {number} is deleted:"),
}
_REFUSALS = {
    "no_note": later("I find no such note. `/notes` lists them."),
    "several_notes": later("More than one note speaks of that. Use its number, which `/notes` shows."),
    "long_note": later("A note can have {limit} characters at most."),
    "too_many_notes": later("There can be {limit} notes at most. Delete one first."),
}
_LISTED_CHARACTERS = 200
_SHOWN_WHOLE = 3


def _number(seen: SeenNote) -> str:
    return f"S{seen.note.number} 🔒" if seen.secret else str(seen.note.number)


def _shown(result: NotesShown, writer: Writer, speaker: str) -> Explanation:
    if result.event in _CHANGES:
        [seen] = result.notes
        return Explanation(
            joined([writer.say(_CHANGES[result.event], number=_number(seen)), [Span(seen.note.text)]], " ")
        )
    if not result.notes and result.event == "found":
        return Explanation(writer.say("No note speaks of that."))
    if not result.notes:
        return Explanation(writer.say("No notes yet. Keep one like this: `/note the duke is called Aldo`"))
    room = _LISTED_CHARACTERS if result.notes[_SHOWN_WHOLE:] else 2 * NOTE_CHARACTERS
    lines = [f"📝 {_number(each)} · {shortened(each.note.text, room)}" for each in result.notes]
    return Explanation(fitted(lines, writer, PAGE_ROOM, "\n"))


def _refused(result: NoteRefused, writer: Writer, speaker: str) -> Explanation:
    return Explanation(writer.say(_REFUSALS[result.cause], limit=result.limit))


WORDING = Wording(
    replies={NotesShown: _shown, NoteRefused: _refused},
    help={"campaign": (later("`/note the duke is called Aldo`, `/notes`. A note made in private is secret."),)},
)
