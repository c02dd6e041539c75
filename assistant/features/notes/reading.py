"""Reads whole messages that keep or change a note, or ask what one answers. sentences.py reads the rest."""

from assistant.features.notes.search import best, keywords
from assistant.features.notes.sentences import FRAMES, without_a_second_that
from assistant.features.notes.values import EditNote, FindNotes, KeepNote, OpenNote, Which
from assistant.language.forms import Match
from assistant.language.frames import Command, Reading, SetPhrase, in_play
from assistant.language.stretches import free_text
from assistant.model.intent import Intent
from assistant.replies.writer import later

_LONGEST_SEARCH = 3


def _which(match: Match) -> Which:
    number = match.value("NUMBER")
    return Which(None if number is None else int(number), match.has("SECRET_MARK", "UNSEEN"))


def _is_meant(match: Match) -> bool:
    return match.addressed or match.context.is_in_play


def _keep(match: Match) -> Intent | None:
    """Overheard, it takes a colon, and words that are only ever said to whoever keeps the notes."""
    text, kind, part = match.rest(), match.value("NOTE_DOWN"), match.find("TEXT")
    has_a_colon = part is not None and match.text[part.start :].lstrip().startswith(":")
    # A player's "nota: arrivo tardi" is about the evening, and names nobody.
    names_someone = any(word[:1].isupper() for word in text.split()[1:]) or free_text(match).find("PERSON")
    is_a_keeper = match.context.is_gm or (match.context.has_sheet and names_someone)
    is_overheard = has_a_colon and match.context.is_in_play and (kind == "firm" or is_a_keeper)
    if not text or not (match.addressed or (is_overheard and kind != "loose")):
        return None
    if kind == "bare" and not has_a_colon:
        return None
    if has_a_colon:
        match.lead_ins -= {"question"}  # The question mark is the note's own.
    if not (has_a_colon or match.command):
        text = without_a_second_that(free_text(match), text)
    if match.has("UNSEEN") and not has_a_colon:
        text = f"{match.name('UNSEEN')} {text}"  # "/nota segreto di famiglia"
    return KeepNote(text, match.has("UNSEEN"), match.read_freely() if kind == "loose" else None)


def _search(match: Match) -> Intent | None:
    words = match.name("TEXT")
    if match.command and len(keywords(words)) > _LONGEST_SEARCH:
        return KeepNote(match.text)  # "/nota cerca un fabbro a nord del fiume"
    return FindNotes(words) if _is_meant(match) else None


def _edit(match: Match) -> Intent | None:
    if not match.rest():
        return None
    if match.has("COLON"):
        match.lead_ins -= {"question"}
    # "cambia la nota 1, ha accettato 1000" tells what is new, and not how all of it is to read.
    adds = not (match.command or match.has("COLON", "INTO")) and match.text[match.parts[-1].start :].lstrip()[0] == ","
    return EditNote(_which(match), match.rest(), adds) if _is_meant(match) else None


def _ask(match: Match) -> Intent | None:
    """Only what a note can answer in full. Overheard, only a question about a name."""
    is_about_a_name = match.value("RECALL") == "name" or match.has("CALLED")
    if not (match.addressed or (is_about_a_name and "question" in match.lead_ins and match.context.is_in_play)):
        return None
    words = match.name("TEXT")
    is_of_the_rules = not is_about_a_name and not match.tagged.labels().isdisjoint(("SKILL", "ROLL", "STAT"))
    return FindNotes(words) if not is_of_the_rules and best(keywords(words), match.context.notes, 1) else None


READING = Reading(
    frames=FRAMES,
    forms={
        "keep_note": _keep,
        "search_notes": _search,
        "open_note": lambda match: OpenNote(_which(match)) if match.addressed else None,
        "edit_note": _edit,
        "delete_note": lambda match: EditNote(_which(match)) if _is_meant(match) else None,
        "ask_notes": _ask,
    },
    phrases={"notes": SetPhrase(FindNotes(), in_play), "secret_notes": SetPhrase(FindNotes(only_secret=True))},
    commands={
        "note": Command(later("/note the duke is called Aldo"), later("Keep a note, or list them"), alone="notes")
    },
)
