"""Reads who is to be the GM, and the table's settings."""

from collections.abc import Iterator

from assistant.features.gm.values import Gm, PickTable, SetLanguage, SetOption
from assistant.language.forms import Match
from assistant.language.frames import (
    Candidate,
    Command,
    Frame,
    Reading,
    SetPhrase,
    from_the_gm,
    in_play,
    named_subjects,
)
from assistant.language.phrase import BREAKS, Phrase
from assistant.model.intent import Intent
from assistant.replies.writer import later


def _set_language(match: Match) -> Intent | None:
    # "parla inglese" may be said to a character.
    return SetLanguage(match.value("TONGUE")) if match.addressed or match.has("LANGUAGE") else None


def _set_option(match: Match) -> Intent | None:
    if not (match.addressed or match.has("OPTIONS") or match.context.is_gm):
        return None
    on = match.value("SWITCH", "STATE") != "off"
    # Switching sprinting off is switching "no sprint" on.
    return SetOption(match.value("OPTION", "SKIPPABLE"), on != match.has("SKIPPABLE"))


def _hand_over(match: Match) -> Intent | None:
    heir = match.name("WHO")
    return Gm("hand_over", heir) if match.is_player(heir) or (match.addressed and len(heir.split()) <= 2) else None


def _name_gm(match: Match) -> Intent | None:
    """ "il GM è Bea", which from a player is only a remark. Without a verb, "master, Bea?" only calls them."""
    heir = match.name("WHO", "PERSON")
    is_meant = match.is_player(heir) and (match.addressed or (match.context.is_gm and match.has("IS")))
    return Gm("hand_over", heir) if match.command or is_meant else None


def _pick_table(match: Match) -> Intent | None:
    choice = match.name("TEXT")
    return (
        PickTable(choice) if match.command or (match.addressed and (match.has("USE") or choice.isdecimal())) else None
    )


def _role(phrase: Phrase) -> Iterator[Candidate]:
    """A change of GM is hard to undo, so overheard it must be all that is said."""
    words = phrase.marked("gm_word")
    yield Candidate("look.gm", Gm("show"), words or phrase.chunks, command="gm")
    said = [chunk for chunk in phrase.chunks if chunk.type not in BREAKS and not phrase.marks(chunk, "interjection")]
    is_all = len({chunk.clause for chunk in said}) == 1
    words = [] if phrase.holds("SKILL", "MODIFIER") else words
    if words and (phrase.addressed or (is_all and phrase.context.is_gm)):
        for subject in () if phrase.has("claims_role") and not phrase.holds("CHARACTER") else named_subjects(phrase):
            heir = subject.chunk.value if subject.chunk and subject.chunk.type == "CHARACTER" else subject.who
            yield Candidate("role.hand_over", Gm("hand_over", heir), words, (), subject, f"gm {heir}")
    claim = phrase.marked("claims_role")
    wonders = bool(claim) and "?" in phrase.after(claim[-1]).word  # "sono io il master?"
    if words and phrase.addressed and not wonders:
        yield Candidate("role.claim", Gm("claim"), [*words, *phrase.marked("me")])


READING = Reading(
    frames=[Frame("role", "gm_word", _role, in_play)],
    forms={
        "set_language": _set_language,
        "set_option": _set_option,
        "hand_over": _hand_over,
        "name_gm": _name_gm,
        "pick_table": _pick_table,
    },
    phrases={
        "language": SetPhrase(SetLanguage()),
        "options": SetPhrase(SetOption()),
        "tables": SetPhrase(PickTable()),
        "gm_show": SetPhrase(Gm("show")),
        "gm_claim": SetPhrase(Gm("claim")),
        "gm_resign": SetPhrase(Gm("resign"), from_the_gm),
        "gm_hand_over": SetPhrase(Gm("hand_over"), from_the_gm),
    },
    commands={
        "gm": Command(later("/gm"), alone="gm_show"),
        "options": Command(later("/options no sprint on"), alone="options"),
        "language": Command(later("/language auto"), alone="language"),
        "table": Command(later("/table 1"), alone="tables"),
    },
)
