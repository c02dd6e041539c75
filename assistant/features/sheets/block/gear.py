"""Reads the things that a typed sheet lists on one line: "Gear: rope, 30 cartridges, $18"."""

import re

from assistant.limits import ITEM_COUNT, ITEMS_AT_ONCE
from assistant.model.names import displayable
from assistant.model.sheet import Item

_WORDS = r"[^\W\d_]+(?:[ '’-][^\W\d_]+){0,4}"
_THING = re.compile(rf"(?:(?P<count>\d+)[x×]? )?(?P<name>{_WORDS})(?: [x×] ?(?P<times>\d+))?")
_SUM = re.compile(r"(?P<name>[$€£]) ?(?P<count>\d+)(?P<times>)")


def things_in(text: str) -> list[Item]:
    """Empty unless every piece is a name with at most a count, since any other number may be a price or a weight."""
    pieces = [piece.strip(" .") for piece in re.split("[,;]", text)]
    found = [_THING.fullmatch(piece) or _SUM.fullmatch(piece) for piece in pieces]
    things = [Item(displayable(each["name"]), int(each["count"] or each["times"] or 1)) for each in found if each]
    is_plain = len(things) == len(pieces) <= ITEMS_AT_ONCE and all(0 < each.count <= ITEM_COUNT for each in things)
    return things if is_plain else []
