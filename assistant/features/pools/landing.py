"""Reads how stated damage lands: its type, its hit location, and any DR or armor divisor that is said with it."""

from typing import Any

from assistant.language.phrase import LINKS, Phrase
from assistant.language.scanner import Token
from assistant.language.slots.places import aimed_places


def landing_of(phrase: Phrase, amount: Token) -> dict[str, Any]:
    """Fields of a ChangePool. With none, the loss is the injury itself."""
    found: dict[str, Any] = {}
    for number in [each for each in phrase.of("NUMBER") if is_of_armor(phrase, each)]:
        if phrase.before(number).type == "OPEN" or phrase.has_between(number.start - 24, number.start, "divisor"):
            found["divisor"] = number.value or 1
        else:
            found["dr"] = int(number.value)
    harm = _harm(phrase, amount)
    found |= {"dr": 0} if harm is not None and phrase.has("ignores_armor") else {}
    is_damage = harm is not None or bool(found)
    if is_damage and (places := aimed_places(phrase)):
        found["location"] = min(places, key=lambda place: abs(place.chunk.at - amount.at)).location
    return {**found, "harm": harm or ""} if is_damage else {}


def chunks_of_landing(phrase: Phrase) -> list[Token]:
    if not phrase.has("harm_type", "armor"):
        return []
    numbers = [each for each in phrase.of("NUMBER") if is_of_armor(phrase, each)]
    return [
        *phrase.marked("harm_type", "armor", "ignores_armor"),
        *numbers,
        *(place.chunk for place in aimed_places(phrase)),
    ]


def is_of_armor(phrase: Phrase, number: Token) -> bool:
    """ "RD 2", "divisore 2", and the 2 of "8 (2)"."""
    previous = phrase.before(number, LINKS)
    is_bracketed = previous.type in ("NUMBER", "DICE") and has_divisor(phrase, previous)
    return number.type == "NUMBER" and (is_bracketed or phrase.marks(previous, "armor"))


def has_divisor(phrase: Phrase, amount: Token) -> bool:
    return [each.type for each in phrase.span(amount.at + 1, amount.at + 4)] == ["OPEN", "NUMBER", "CLOSE"]


def _harm(phrase: Phrase, amount: Token) -> str | None:
    """The type that is named nearest after the amount, or else before it."""
    named = [
        (start < amount.start, abs(start - amount.end), start - end, cue.partition(":")[2], end)
        for cue, spans in phrase.cues.items()
        if cue.startswith("harm_type:")
        for start, end in spans
        if start >= phrase.clause_range(amount)[0] or not _is_a_deed(phrase, end)
    ]
    if not named:
        return None
    *_, harm, end = min(named)
    size = phrase.text[end : end + 2]
    return harm + ("++" if size == "++" else "+" if size[:1] == "+" else "-" if size[:1] in ("-", "−") else "") * (
        harm == "pi"
    )


def _is_a_deed(phrase: Phrase, end: int) -> bool:
    """The "cut" of "you cut your hand, take 2 damage" has an object."""
    return any(each.start >= end and each.lead for each in [c for c in phrase.chunks if c.start >= end][:1]) or any(
        start == end + 1 for start, _ in phrase.cues.get("you", ())
    )
