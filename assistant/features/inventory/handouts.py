"""Reads things that go to several people at once: "15 dobloni a Ugo e 10 a Bea", "15 silver each to Ugo and Bea"."""

from collections.abc import Sequence

from msgspec.structs import replace

from assistant.features.inventory.mentions import LONGEST_NAME, Deed, mentions
from assistant.features.inventory.values import Lot
from assistant.language.stretches import Stretch
from assistant.model.sheet import Item


def handouts(text: Stretch, verb: Deed, held: Sequence[Item]) -> list[tuple[str, tuple[Lot, ...]]]:
    """Each taker with their things. Empty unless there are several, and nothing is left in doubt."""
    pieces = _pieces(text.after(verb.words.end))
    found = [(piece.find("PERSON"), _lots(piece, held)) for piece in pieces]
    is_for_each = text.find("TO_EACH") is not None and sum(bool(lots) for _, lots in found) == 1
    given: list[tuple[str, tuple[Lot, ...]]] = []
    for person, lots in found:
        if is_for_each:
            lots = next(some for _, some in found if some)
        elif given and len(given[-1][1]) == 1:
            lots = tuple(replace(lot, name=lot.name or given[-1][1][0].name) for lot in lots)
        if person is None or not lots or not all(lot.name and lot.count for lot in lots):
            return []
        given.append((person.value, lots))
    return given if len(given) == len(dict(given)) > 1 else []


def _pieces(text: Stretch) -> list[Stretch]:
    """Cut at the first joint after each name."""
    pieces, start = [], text.start
    for at, token in enumerate(text.tokens, text.start):
        is_a_joint = token.type == "COMMA" or text.after(at).opening("ALSO")
        if is_a_joint and text.after(start).before(at).find("PERSON") and text.after(at).find("PERSON"):
            pieces.append(text.after(start).before(at))
            start = at + 1
    return [*pieces, text.after(start)]


def _lots(piece: Stretch, held: Sequence[Item]) -> tuple[Lot, ...]:
    """A bare number has no name yet."""
    if things := mentions(piece, held, with_new=True):
        return tuple(replace(each.lot, count=each.lot.count or (1 if not each.lot.is_all else None)) for each in things)
    of_names = {at for each in piece.each("PERSON") for at in range(each.start, each.end)}
    numbers = [
        each for at, each in enumerate(piece.tokens, piece.start) if each.type == "NUMBER" and at not in of_names
    ]
    if numbers:
        return (Lot("", numbers[0].value),) if len(numbers) == 1 else ()
    towards = piece.find("WITHIN")
    name = piece.before(towards.start).trimmed() if towards else None
    return (Lot(name.text, 1),) if name and len(name.tokens) <= LONGEST_NAME else ()
