"""Reads requests for a recap, and the GM's end of an evening."""

from collections.abc import Iterator

from assistant.features.recap.values import CloseEvening, ShowRecap
from assistant.language.forms import Match
from assistant.language.frames import Candidate, Command, Frame, Reading, SetPhrase, in_play
from assistant.language.phrase import Phrase
from assistant.model.context import Context
from assistant.model.intent import Intent
from assistant.replies.writer import later


def _recap(phrase: Phrase) -> Iterator[Candidate]:
    cued = phrase.marked("recap")
    yield Candidate(
        "look.recap", ShowRecap(), [*(cued or phrase.chunks[:1]), *phrase.marked("evening")], command="recap"
    )


def _closing(phrase: Phrase) -> Iterator[Candidate]:
    if phrase.addressed or phrase.context.is_gm:
        used = [*phrase.marked("closes"), *phrase.marked("evening")]
        yield Candidate("evening.close", CloseEvening(), used or phrase.chunks[:1])


def _numbered(match: Match) -> Intent | None:
    return ShowRecap(int(match.value("NUMBER")))


def _is_gm(table: Context) -> bool:
    return table.is_gm


READING = Reading(
    frames=[Frame("look.recap", "recap", _recap, in_play), Frame("evening", "closes evening", _closing, _is_gm)],
    forms={"earlier_recap": _numbered},
    phrases={"recap": SetPhrase(ShowRecap(), in_play), "close_evening": SetPhrase(CloseEvening(), _is_gm)},
    commands={"recap": Command(later("/recap"), later("What happened, and where things stand"), alone="recap")},
)
