"""Keeps, changes and finds notes. A secret one is read only by its author, and only in private."""

from collections.abc import Sequence

from msgspec.structs import replace

from assistant.features.notes.search import answerable, best, keywords
from assistant.features.notes.values import (
    EditNote,
    FindNotes,
    KeepNote,
    NoteRefused,
    NotesShown,
    OpenNote,
    SeenNote,
    Which,
)
from assistant.limits import NOTE_CHARACTERS, NOTES
from assistant.model.intent import Unclear
from assistant.model.papers import Note, Paper
from assistant.model.result import Result
from assistant.play.exchange import Exchange, Refusal
from assistant.play.game import Action
from assistant.play.undo import save_paper
from assistant.storage import papers


def _reader(exchange: Exchange, secret: bool = False) -> int | None:
    return exchange.person_id if secret or exchange.incoming.private else None


def _notes(exchange: Exchange, secret: bool = False) -> Sequence[tuple[Paper, Note]]:
    """Those that the sender may read here, oldest first."""
    return papers.notes(exchange.db, exchange.table_id, _reader(exchange, secret))


def _told(result: NotesShown, exchange: Exchange) -> Result:
    if any(each.secret for each in result.notes):
        return exchange.privately(result)
    if result.event not in ("list", "found"):
        exchange.share()
    return result


def _checked(text: str) -> str:
    if len(text) > NOTE_CHARACTERS:
        raise Refusal(NoteRefused("long_note", NOTE_CHARACTERS))
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


def _keep(intent: KeepNote, exchange: Exchange) -> Result:
    is_a_guess = isinstance(intent.unless, Unclear) and intent.unless.problem == "which_request"
    other = exchange.perform(intent.unless) if intent.unless and not is_a_guess else None
    if other and other.intent not in ("unknown", "rule", "none"):
        return other
    text, secret = _checked(intent.text), intent.secret or exchange.incoming.private
    if secret:
        exchange.require_person()
    numbers = [note.number for paper, note in _notes(exchange, secret) if paper.secret == secret]
    if len(numbers) >= NOTES:
        return NoteRefused("too_many_notes", NOTES)
    note = Note(max(numbers, default=0) + 1, text, exchange.now)
    save_paper(exchange, None, Paper(note, exchange.person_id, secret))
    return _told(NotesShown("kept", (SeenNote(note, secret),)), exchange)


def _named(which: Which, exchange: Exchange) -> tuple[Paper, Note]:
    """In private a bare number is a secret note's if no public one has it."""
    if which.secret:
        exchange.require_person()
    notes = [(paper, note) for paper, note in _notes(exchange, which.secret) if paper.secret or not which.secret]
    if which.about:
        found = [notes[at] for at in best(keywords(which.about), tuple(note.text for _, note in notes), 0)]
        if found[1:]:
            raise Refusal(NoteRefused("several_notes"))
    elif which.number is None:
        found = [(paper, note) for paper, note in notes if paper.author == exchange.person_id][-1:]
    else:
        found = sorted((each for each in notes if each[1].number == which.number), key=lambda each: each[0].secret)
    if not found:
        raise Refusal(exchange.privately(NoteRefused("no_note")) if which.secret else NoteRefused("no_note"))
    return found[0]


def _edit(intent: EditNote, exchange: Exchange) -> Result:
    paper, note = _named(intent.which, exchange)
    exchange.require_owner(paper.author)
    changed = replace(note, text=_checked(f"{note.text} → " * intent.adds + intent.text)) if intent.text else None
    save_paper(exchange, paper, replace(paper, content=changed) if changed else None)
    return _told(NotesShown("changed" if changed else "deleted", (SeenNote(changed or note, paper.secret),)), exchange)


def _open(intent: OpenNote, exchange: Exchange) -> Result:
    paper, note = _named(intent.which, exchange)
    return _told(NotesShown("found", (SeenNote(note, paper.secret),)), exchange)


def _seen(notes: Sequence[tuple[Paper, Note]], only_secret: bool = False) -> tuple[SeenNote, ...]:
    """Newest first."""
    return tuple(SeenNote(note, paper.secret) for paper, note in reversed(notes) if paper.secret or not only_secret)


def _holding(words: str, exchange: Exchange, only_secret: bool = False) -> tuple[SeenNote, ...]:
    notes = _notes(exchange, only_secret)
    texts = papers.note_texts(exchange.db, exchange.table_id, _reader(exchange, only_secret))
    if only_secret:
        texts = tuple(text * paper.secret for text, (paper, _) in zip(texts, notes, strict=True))
    return _seen([notes[at] for at in best(keywords(words), texts, 0)])


def _find(intent: FindNotes, exchange: Exchange) -> Result:
    if intent.words:
        result = NotesShown("found", _holding(intent.words, exchange, intent.only_secret))
    else:
        result = NotesShown("list", _seen(_notes(exchange, intent.only_secret), intent.only_secret))
    return exchange.privately(result) if intent.only_secret else _told(result, exchange)


def answer(exchange: Exchange) -> Result | None:
    """For a question that nothing else has answered."""
    text = exchange.incoming.text
    asked = answerable(text, papers.note_texts(exchange.db, exchange.table_id, _reader(exchange)))
    if asked is None or ("?" not in text and (asked[1] < 1 or any(map(str.isdecimal, text)))):
        return None
    return _told(NotesShown("found", _holding(asked[0], exchange)), exchange)


ACTIONS: dict[type, Action] = {KeepNote: _keep, EditNote: _edit, OpenNote: _open, FindNotes: _find}
