"""Reads requests for a recap, and the GM's end of an evening."""

from collections.abc import Iterator

from assistant.features.recap.values import CloseEvening, OpenEvening, ShowRecap
from assistant.language.forms import Match
from assistant.language.frames import (
    Candidate,
    Command,
    Frame,
    Reading,
    SetPhrase,
    addressed_only,
    from_the_gm,
    in_play,
)
from assistant.language.phrase import Phrase
from assistant.model.intent import Intent
from assistant.replies.writer import later


def _recap(phrase: Phrase) -> Iterator[Candidate]:
    """Overheard, "cosa è successo?" is about the story, unless it names an evening."""
    cued = phrase.marked("recap", "happened")
    if phrase.addressed or phrase.has("recap", "evening"):
        used = [*(cued or phrase.chunks[:1]), *phrase.marked("evening", "greeting", "oops", "interjection")]
        yield Candidate("look.recap", ShowRecap(), used, command="recap")


def _closing(phrase: Phrase) -> Iterator[Candidate]:
    if phrase.addressed or phrase.context.is_gm:
        used = [*phrase.marked("closes"), *phrase.marked("evening")] or phrase.chunks[:1]
        # What follows the very words for it is a farewell.
        is_said = phrase.has("close_evening") and phrase.is_stated(used[0])
        farewell = phrase.span(used[0].at) if is_said else []
        yield Candidate("evening.close", CloseEvening(), [*used, *farewell], [f"said {is_said}"])


def _opening(phrase: Phrase) -> Iterator[Candidate]:
    if not (
        phrase.asks or phrase.holds("SKILL", "DICE", "CHARACTER") or phrase.has("recap", "happened", "fight", "noting")
    ):
        yield Candidate("evening.open", OpenEvening(), phrase.chunks)


def _numbered(match: Match) -> Intent | None:
    return ShowRecap(int(match.value("NUMBER")))


READING = Reading(
    expected={"evening.": None},
    frames=[
        Frame("look.recap", "recap | happened", _recap, in_play),
        Frame("evening.open", "opens_evening", _opening, addressed_only, is_exact=True),
        Frame("evening", "closes evening", _closing, from_the_gm),
    ],
    forms={"earlier_recap": _numbered},
    phrases={"recap": SetPhrase(ShowRecap(), in_play), "close_evening": SetPhrase(CloseEvening(), from_the_gm)},
    commands={"recap": Command(later("/recap"), later("What happened, and where things stand"), alone="recap")},
)
