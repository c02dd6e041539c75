"""Finds the parts of the body that a blow is said to go to."""

from msgspec import Struct

from assistant.language.phrase import Phrase
from assistant.language.scanner import Token


class Place(Struct):
    location: str
    chunk: Token
    tie: str
    """What ties it to the blow: "preposition", "owner", "list", or nothing."""


def places(phrase: Phrase) -> list[Place]:
    found = []
    for cue, spans in phrase.cues.items():
        for start, end in spans if cue.startswith("place:") else ():
            words = [each for each in phrase.chunks if each.end > start and each.start < end]
            if words and words[0].type != "CHARACTER" and not phrase.has_between(start, end, "idle_place"):
                found.append(Place(cue.partition(":")[2], words[0], _tie(phrase, words[0], words[-1])))
    found = [each for each in found if each.tie or not _is_in_a_name(phrase, each.chunk)]
    return sorted(found, key=lambda place: place.chunk.at)


def _is_in_a_name(phrase: Phrase, word: Token) -> bool:
    """ "The hand swipes", where a Drowned Hand fights."""
    return any(word.word in key.split() for key in phrase.context.characters)


def aimed_places(phrase: Phrase) -> list[Place]:
    return [place for place in places(phrase) if place.tie]


def _tie(phrase: Phrase, first: Token, last: Token) -> str:
    previous, following = phrase.before(first), phrase.after(last)
    if previous.type == "CHARACTER" or (following.type in ("OF", "AT") and phrase.after(following).type == "CHARACTER"):
        return "owner"
    if (previous.type in ("PREP", "AT", "UNDER", "OF") and previous.value != "with") or phrase.marks(
        first, "situation"
    ):
        return "preposition"
    return "list" if previous.type == "COMMA" and following.type in ("EDGE", "COMMA", "MODIFIER") else ""
