"""Reads a list of things: "20 frecce, una corda da 2 kg e 30 mo"."""

from collections.abc import Iterator

from assistant.features.inventory.naming import CURRENCY_SIGNS
from assistant.features.inventory.values import Lot
from assistant.language.numbers import unit_of
from assistant.language.stems import listed
from assistant.language.stretches import Stretch

_TIMES = ("x", "×", "*")


def read_lots(text: Stretch) -> tuple[Lot, ...]:
    """Empty unless every piece is a thing."""
    lots = [_lot(piece) for piece in pieces(text)]
    return tuple(filter(None, lots)) if all(lots) else ()


def pieces(text: Stretch) -> Iterator[Stretch]:
    """A weight stays with its thing."""
    start, depth = text.start, 0
    joints = {found.start for found in text.each("ALSO")}
    for at, token in enumerate(text.tokens, text.start):
        depth += (token.type == "OPEN") - (token.type == "CLOSE")
        rest = text.after(at + 1)
        is_a_joint = at in joints and bool(rest)
        is_a_mark = token.type in ("COMMA", "STOP") and not _weight_at(rest, rest.start)
        is_signed = token.type == "SIGN" and at > start and bool(rest) and _is_a_sign(text, at)
        if depth <= 0 and (is_a_joint or is_a_mark or is_signed):
            yield from filter(None, [Stretch(text.tagged, start, at).trimmed()])
            start = at + (not is_signed)
    yield from filter(None, [text.after(start).trimmed()])


def _is_a_sign(text: Stretch, at: int) -> bool:
    """Of the next thing, as in "+2 torce -1 corda", and not of "spada +1"."""
    following = text.before(min(text.end, at + 3)).after(at + 1).tokens
    return [token.type for token in following] == ["NUMBER", "WORD"] and not _weight_at(text, at + 1)


def _weight_at(text: Stretch, at: int) -> float:
    """The kilograms of a number and a unit that start there."""
    pair = Stretch(text.tagged, at, min(text.end, at + 2)).tokens
    unit = unit_of(pair[1].word, text.tagged.words.lang) if len(pair) == 2 else None
    return float(pair[0].value * unit[1]) if unit and unit[0] == "weight" and pair[0].type == "NUMBER" else 0


def _lot(piece: Stretch) -> Lot | None:
    sign, count, weight, is_all = 0, None, 0.0, False
    first = piece.tokens[0]
    if first.type == "SIGN":
        is_a_bullet = piece.tagged.text[first.end : first.end + 1].isspace() and "\n" in piece.tagged.text
        sign, piece = 0 if is_a_bullet else first.value, piece.after(piece.start + 1)
    if piece.tokens[1:] and piece.opening("AS_WELL"):
        piece = piece.after(piece.start + 1).trimmed()
    if everything := piece.opening("ALL_OF"):
        is_all, piece = True, piece.after(everything.end).trimmed()
    if not piece:
        return None
    first = piece.tokens[0]
    if first.type == "NUMBER":
        count, weight = first.value, _weight_at(piece, piece.start) / (first.value or 1)
        around = piece.tagged.text[max(0, first.start - 2) : first.end + 2]
        piece = piece.after(piece.start + 1)
        if symbol := next((each for each in CURRENCY_SIGNS if each in around), ""):
            return None if piece else Lot(symbol, count, sign=sign)
        if piece and piece.tokens[0].word in _TIMES:
            piece = piece.after(piece.start + 1)
    elif some := piece.opening("SOME"):
        piece = piece.after(some.end)
    elif single := piece.opening("SINGLE"):
        count, piece = 1, piece.after(single.end)
    if weight and piece.end - piece.start < 2:
        return None  # Only a weight, which is a load.
    weighed = next((at for at in range(piece.start + 1, piece.end) if _weight_at(piece, at)), None)
    is_a_total = False
    if weighed is not None:
        remark = piece.after(weighed + 2).trimmed()
        if remark and not (remark.opening("APIECE") or remark.opening("IN_ALL")):
            return None
        weight, is_a_total = _weight_at(piece, weighed), bool(piece.find("IN_ALL"))
        lead = next((found for found in piece.each("WEIGHING") if found.end == weighed), None)
        piece = piece.before(lead.start if lead else weighed).trimmed()
    if (
        count is None
        and len(tail := piece.tokens[1:][-2:]) == 2
        and tail[0].word in _TIMES
        and tail[1].type == "NUMBER"
    ):
        count, piece = tail[1].value, piece.before(piece.end - 2)
    piece = piece.trimmed()
    while piece.tokens[1:] and piece.tokens[-1].word in listed("AS_WELL"):
        piece = piece.before(piece.end - 1)
    name = " ".join(piece.trimmed().text.split())
    if not any(token.type == "WORD" for token in piece.tokens):
        return None
    name += ")" * (name.count("(") > name.count(")"))
    return Lot(name, count, weight / (count or 1) if is_a_total else weight, sign, is_all)
