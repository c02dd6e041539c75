"""Reads questions about everyone's hit points, and about whether someone is still in some state."""

from collections.abc import Iterator

from assistant.features.combat.values import ShowStanding
from assistant.features.sheets.values import ShowState
from assistant.language.frames import Candidate, Frame, in_play, subjects
from assistant.language.phrase import Phrase

_FIGURES = ("NUMBER", "MODIFIER", "MEASURE", "DICE")


def _everyones_points(phrase: Phrase) -> Iterator[Candidate]:
    is_asked = phrase.addressed or phrase.asks or phrase.has("show")
    if is_asked and not phrase.holds(*_FIGURES, "CHARACTER") and not phrase.has("gain", "lose"):
        used = [*phrase.marked("pool"), *phrase.marked("everyone", "sheets", "we", "common_store", "asking", "show")]
        yield Candidate("look.fight.pools", ShowStanding(), used, ["cued True"], command="fight")


def _in_a_state(phrase: Phrase) -> Iterator[Candidate]:
    """ "sono ancora avvelenato?" Overheard, it is for the GM unless the sheet holds a state."""
    words = phrase.marked("ailment", "status")
    if not words or not phrase.is_questioned(words[0]) or phrase.holds(*_FIGURES) or phrase.has("supposing"):
        return
    for subject in subjects(phrase, changes=False):
        sheet = phrase.context.sheet_of(subject.who)
        is_meant = subject.chunk or (phrase.has("me") and not phrase.holds("CHARACTER"))
        if sheet and is_meant and subject.standing != "npc" and (phrase.addressed or sheet.states):
            used = [*words, *phrase.marked("me", "again")]
            shown = ShowState(subject.who, asks_of_states=True)
            yield Candidate("look.state.ailment", shown, used, ["sheet True", "cued True"], subject)


FRAMES = [
    Frame(
        "look.fight.pools",
        "pool everyone | pool sheets | pool we",
        _everyones_points,
        in_play,
        supersedes=("look.goods", "look.sheets", "look.state"),
    ),
    Frame("look.state.ailment", "ailment | status", _in_a_state, in_play),
]
