"""Finds counts of spell slots and their levels, in a message or on a sheet."""

from collections.abc import Iterator

from assistant.language.scanner import scan
from assistant.language.skills import mixed
from assistant.language.vocabulary import Vocabulary

_MOST_SLOTS = 12


def is_a_slot(name: str) -> bool:
    tokens = scan(name)
    return any(mixed("cues", "spell_slot").longest(tokens, at)[0] for at in range(len(tokens)))


def slot_name(level: int, words: Vocabulary) -> str:
    """With 0, of no stated level."""
    return words.spelling("slot_names", str(level))


def level_named(text: str) -> int:
    """0 if none is."""
    return next((value for is_a_level, value in _figures(text) if is_a_level), 0)


def counts_by_level(text: str) -> dict[int, int]:
    """Of "4 di primo, 2 di secondo" or "1° livello: 4, 2° livello: 2". Empty if they do not pair up."""
    figures = list(_figures(text))
    levels = [value for is_a_level, value in figures if is_a_level]
    counts = [value for is_a_level, value in figures if not is_a_level]
    if not levels and len(counts) == 1:
        levels = [0]
    is_paired = len(levels) == len(counts) and all(0 <= each <= _MOST_SLOTS for each in counts)
    return dict(zip(levels, counts, strict=True)) if is_paired else {}


def _figures(text: str) -> Iterator[tuple[bool, int]]:
    tokens, at = scan(text), 0
    while at < len(tokens):
        level, end = mixed("slot_level").longest(tokens, at)
        count, counted = mixed("slot_count").longest(tokens, at)
        if level:
            yield True, int(level)
        elif count or (tokens[at].type == "NUMBER" and isinstance(tokens[at].value, int)):
            yield False, int(count or tokens[at].value)
        at = end if level else counted if count else at + 1
