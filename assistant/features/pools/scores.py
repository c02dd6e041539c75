"""Finds points that are stated with their maximum: "PF 12/16", "12 HP out of 16"."""

from itertools import pairwise
from typing import Any

from msgspec import Struct

from assistant.language.phrase import LINKS, Phrase
from assistant.language.scanner import Token
from assistant.limits import SHEET_NUMBER

BY_COMMAND: dict[str, Any] = {"hp": "hp", "fp": "fp", "pf": "ambiguous"}
_LONGEST_JOINT = 3


class Score(Struct, frozen=True):
    pool: Any
    left: int
    maximum: int
    chunks: list[Token]


def score_in(phrase: Phrase) -> Score | None:
    if not (phrase.has("pool") or phrase.command in BY_COMMAND):
        return None
    figures = [each for each in phrase.chunks if isinstance(_points(each), int)]
    for first, second in pairwise(figures):
        joint = phrase.between(first, second)
        is_joined = any(each.word == "/" or phrase.marks(each, "out_of") for each in joint) and all(
            each.word == "/" or each.type in LINKS or phrase.marks(each, "out_of", "ceiling", "pool") for each in joint
        )
        if not is_joined or len(joint) > _LONGEST_JOINT:
            continue
        before, own = phrase.before(first, LINKS | {"PREP"}), phrase.span(first.at, second.at + 1)
        chunks = [*own, *[before] * phrase.marks(before, "pool")]
        pools = [pool for pool in ("ambiguous", "hp", "fp") for each in chunks if phrase.marks(each, f"pool:{pool}")]
        pools += [BY_COMMAND[phrase.command]] if phrase.command in BY_COMMAND else []
        is_negative = phrase.before(first).type == "SIGN" and phrase.before(first).value < 0
        left, maximum = _points(first) * (-1 if is_negative else 1), _points(second)
        if pools and -SHEET_NUMBER <= left <= maximum and 0 < maximum <= SHEET_NUMBER:
            return Score(pools[0], left, maximum, chunks)
    return None


def _points(chunk: Token) -> Any:
    if chunk.type == "MEASURE" and chunk.value[0] in ("hp", "fp"):
        return int(chunk.value[1]) if chunk.value[1] == int(chunk.value[1]) else None
    return chunk.value if chunk.type in ("NUMBER", "MODIFIER") else None


def speaks_of_harm(phrase: Phrase) -> bool:
    """The "ferita" of "punti ferita" is none."""
    return any(not phrase.has_between(start, end, "pool") for start, end in phrase.cues.get("harm", ()))


def states_a_maximum(phrase: Phrase, number: Token) -> bool:
    """ "ne ho 16 al massimo", unlike "perdo al massimo 3 PF"."""
    is_a_change = phrase.has_in_clause(number, "lose", "gain") and not phrase.has_in_clause(number, "write")
    return phrase.has_in_clause(number, "ceiling") and not is_a_change and not speaks_of_harm(phrase)
