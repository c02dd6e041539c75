"""Reads the things that a typed sheet lists on one line: "Gear: rope, 30 cartridges, $18"."""

import re

from assistant.features.sheets.block.words import any_of, found_at, meaning_of
from assistant.language.scanner import scan
from assistant.language.skills import mixed
from assistant.limits import ITEM_COUNT, ITEMS_AT_ONCE
from assistant.model.names import displayable
from assistant.model.sheet import Item

_LONGEST_SENTENCE = 200
_SENTENCES = re.compile(r"(?<=\. )|(?<=\n)")
_WORDS = r"[^\W\d_]+(?:[ '’-][^\W\d_]+){0,4}"
_LENGTH = r"\d+ ?(?:m|ft|yd)"
_NAME = rf"(?:{_LENGTH} )?{_WORDS}(?: {_LENGTH})?"
_THING = re.compile(rf"(?:(?P<count>\d+)[x×]? (?!(?:m|ft|yd) ))?(?P<name>{_NAME})(?: [x×] ?(?P<times>\d+))?")
_SUM = re.compile(r"(?P<name>[$€£]) ?(?P<count>\d+)(?P<times>)")


def things_in(text: str) -> list[Item]:
    """Empty unless every piece is a name with at most a count, since any other number may be a price or a weight."""
    pieces = [piece.strip(" .") for piece in re.split("[,;]", text)]
    found = [_THING.fullmatch(piece) or _SUM.fullmatch(piece) for piece in pieces]
    things = [Item(displayable(each["name"]), int(each["count"] or each["times"] or 1)) for each in found if each]
    is_plain = len(things) == len(pieces) <= ITEMS_AT_ONCE and all(0 < each.count <= ITEM_COUNT for each in things)
    return things if is_plain else []


def is_a_belonging(thing: Item) -> bool:
    """Money or supplies, which no sheet would list for another reason."""
    tokens = scan(thing.name)
    return not tokens or any(mixed("cues", cue).longest(tokens, 0)[0] for cue in ("money", "goods", "supplies"))


def without_belongings(text: str) -> tuple[str, list[Item]]:
    """Takes out sentences such as "Ho 10 mo e una pozione"."""
    kept: list[str] = []
    things: list[Item] = []
    for sentence in _SENTENCES.split(text):
        tokens = scan(sentence[:_LONGEST_SENTENCE])
        verb = next(filter(None, (found_at(tokens, at, "cues", "outfitting")[1] for at in (0, 1))), 0)
        listed = re.sub(rf" {any_of('joining')} ", ", ", sentence[tokens[verb - 1].end :].strip()) if verb else ""
        is_a_last_word = bool(kept) and kept[-1].endswith(". ") and sentence[:1] in "$€£123456789"
        listed = listed or sentence.strip() * is_a_last_word
        found = things_in(re.sub(rf"(^|, ){any_of('article')}[ '’]", r"\1", listed)) if listed else []
        is_gear = any(map(is_a_belonging, found)) and not any(
            meaning_of(each.name, "stat") and not is_a_belonging(each) for each in found
        )
        things += found * is_gear
        kept.append("\n" * sentence.endswith("\n") if is_gear else sentence)
    return "".join(kept), things
