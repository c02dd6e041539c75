"""Reads notes, and questions about them, amid other words."""

from collections.abc import Iterator

from assistant.features.notes.search import answerable, best, keywords
from assistant.features.notes.values import EditNote, FindNotes, KeepNote, Which
from assistant.language.frames import Candidate, Frame, in_play
from assistant.language.phrase import Phrase
from assistant.language.stretches import Stretch, whole_text

_LONGEST_LEAD = 4
"""The words between "ricordati" and the "che" or the colon that opens the note."""


def _opening(text: Stretch, after: int) -> Stretch | None:
    """What follows the nearest colon or "che"."""
    for at in range(after, min(text.end, after + 2 * _LONGEST_LEAD + 1)):
        that = text.after(at).opening("THAT") if at <= after + _LONGEST_LEAD else None
        is_an_aside = at <= after + _LONGEST_LEAD or text.tagged.tokens[after].type == "COMMA"
        if (text.tagged.tokens[at].type == "COLON" and is_an_aside) or that:
            return text.after(that.end if that else at + 1)
    return None


def without_a_second_that(words: Stretch, note: str) -> str:
    """ "segna che piove e che fa freddo" keeps "piove e fa freddo"."""
    for also in words.each("ALSO"):
        if that := words.after(also.end).opening("THAT"):
            note = note.replace(f"{words.of(also).text} {words.of(that).text} ", f"{words.of(also).text} ", 1)
    return note


def _keep(phrase: Phrase) -> Iterator[Candidate]:
    text, (start, end) = whole_text(phrase.tagged), min(phrase.cues["noting"], key=lambda span: (span[0], -span[1]))
    inside = [at for at, token in enumerate(text.tokens) if start <= token.start < end]
    opened = _opening(text, inside[-1] + 1)
    note = opened if opened is not None else text.after(inside[-1] + 1)
    is_a_sum = opened is None and phrase.has("money") and [token.type for token in note.tokens[:1]] == ["NUMBER"]
    if is_a_sum or phrase.marks(phrase.before(phrase.first_marked("noting")), "negation"):
        return
    if note.trimmed() and not text.before(inside[0]).find("EDIT"):
        used = Stretch(text.tagged, inside[0], text.end).chunks(phrase) or phrase.chunks
        kept = note.rest().rstrip(" ?") if phrase.marks(phrase.chunks[0], "requesting") else note.rest()
        is_secret = text.before(note.start).find("UNSEEN") is not None
        traits = [f"opened {opened is not None}", f"by {' '.join(text.tokens[at].word for at in inside)}"]
        yield Candidate("note.keep", KeepNote(without_a_second_that(note, kept), is_secret), used, traits)


def _edit(phrase: Phrase) -> Iterator[Candidate]:
    """By what the note is about. A deletion is never picked out of what is overheard."""
    text = whole_text(phrase.tagged)
    colon = next((at for at, token in enumerate(text.tokens) if token.type == "COLON"), text.end)
    head = text.before(colon)
    word = head.find("NOTE")
    verb = head.find("EDIT") if colon < text.end else head.find("REMOVE") or head.find("SCRAP")
    is_a_new_one = word is not None and phrase.has_between(0, text.tokens[word.start].start, "noting")
    is_a_verb = word is not None and verb is not None and verb.start == word.end  # "l'elfa nota dei graffi"
    if is_a_new_one or is_a_verb or not (word and verb and (phrase.addressed or colon < text.end)):
        return
    stops = (at for at, token in enumerate(head.tokens) if at > word.start and token.type in ("COMMA", "STOP"))
    named = Stretch(text.tagged, verb.end if verb.end <= word.start else 0, next(stops, colon))
    number = head.after(word.end).tokens[:1]
    which = Which(int(number[0].value)) if number and number[0].type == "NUMBER" else Which(about=named.text)
    new = text.after(colon + 1).rest() if colon < text.end else ""
    if (which.number or keywords(which.about)) and (new or colon == text.end):
        used = Stretch(text.tagged, verb.start, text.end if new else named.end).chunks(phrase) or phrase.chunks
        yield Candidate(f"note.{'edit' if new else 'delete'}", EditNote(which, new), used)


def _look(phrase: Phrase) -> Iterator[Candidate]:
    text = whole_text(phrase.tagged)
    used = phrase.marked("notes_word", "recalling") or phrase.chunks[:1]
    if phrase.has("notes_word") and (phrase.addressed or phrase.asks or phrase.has("show", "requesting")):
        yield Candidate("look.notes.all", FindNotes(), used, command="note")
    is_of_the_rules = phrase.holds("ROLL", "DICE", "MODIFIER") and not phrase.has("notes_word")
    is_asked = (phrase.asks and not phrase.holds("SKILL") and not phrase.has("explaining")) or phrase.has(
        "notes_word", "recalling"
    )
    if is_asked and not is_of_the_rules and (asked := answerable(phrase.text, phrase.context.notes)):
        yield Candidate(
            "look.notes.found",
            FindNotes(asked[0]),
            used,
            [f"share {round(4 * asked[1])}", f"cued {phrase.has('notes_word', 'recalling')}"],
        )
    elif phrase.has("notes_word") and best(keywords(text.text), phrase.context.notes, 0):
        yield Candidate("look.notes.found", FindNotes(text.text), used, ["share low"])


FRAMES = [
    Frame("note.keep", "noting", _keep, in_play),
    Frame("note", "notes_word", _edit, in_play),
    Frame("look.notes", "notes_word | recalling", _look, in_play, is_open=True),
]
