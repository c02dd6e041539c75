"""Reads a list of things beside its verb, where any noun is a thing: "ho grimaldelli, 20 frecce e una corda"."""

from collections.abc import Sequence

from assistant.features.inventory.lots import pieces
from assistant.features.inventory.mentions import (
    Deed,
    Mention,
    deeds,
    follows_an_of,
    goes_on,
    is_of_the_game,
    past_its_mark,
)
from assistant.features.inventory.values import Lot
from assistant.language.numbers import unit_of
from assistant.language.stems import listed
from assistant.language.stretches import Stretch

_ACQUIRING = ("add", "gain", "take", "count", "buy", "stow", "give")
_LONGEST_NAME = 5


def with_the_listed(found: Sequence[Mention], text: Stretch, is_open: bool) -> list[Mention]:
    """Adds what a list holds besides `found`. Unless it `is_open`, one of those must be in the list."""
    for deed in [each for each in deeds(text) if each.kind in _ACQUIRING]:
        things = _after(deed, text, found) or _before(deed, text)
        if things and (is_open or any(_overlap(each, other) for each in things for other in found)):
            known = [each for each in found if each.is_held or not any(_overlap(each, other) for other in things)]
            new = [each for each in things if not any(_overlap(each, other) for other in known)]
            return sorted([*known, *new], key=lambda each: each.words.start)
    return list(found)


def _after(deed: Deed, text: Stretch, found: Sequence[Mention]) -> list[Mention]:
    """Up to the first piece that is no thing, or that goes on into other words."""
    stops = (at for at, token in enumerate(text.tokens, text.start) if at >= deed.words.end and token.type == "STOP")
    things: list[Mention] = []
    rest = text.after(deed.words.end).before(next(stops, text.end))
    seller = rest.opening("FROM_WHOM") if deed.kind == "buy" else None
    rest = rest.after(min(rest.end, seller.end + 1)) if seller else rest  # "compro da Osvaldo una lanterna"
    if deed.kind == "give":
        taker = rest.before(min(rest.end, rest.start + _LONGEST_NAME)).find("PERSON")
        rest = rest.after(taker.end) if taker and taker.start <= rest.start + 1 else rest.before(rest.start)
    colons = [at for at, token in enumerate(rest.tokens[:_LONGEST_NAME], rest.start) if token.type == "COLON"]
    for piece in pieces(rest.after(colons[0] + 1) if colons else rest):
        whole = (each for each in found if (each.words.start, each.words.end) == (piece.start, piece.end))
        if (thing := thing_at(piece, bool(things)) or next(whole, None)) is None:
            break
        contents = [each for each in found if thing.words.end < each.words.start and each.words.end == piece.end]
        if contents and deed.kind == "gain":
            things += contents  # "un sacchetto con 40 mo"
            continue
        things.append(thing)
        if _past_fillers(piece.after(thing.words.end)):
            break
    return things


def _before(deed: Deed, text: Stretch) -> list[Mention]:
    """ "la mappa e la pozione le prendo io"."""
    head = text.before(deed.words.start)
    is_taken_up = head.tokens[1:] and head.tokens[-1].word in head.tagged.words.unspoken
    things = [(thing_at(piece), piece) for piece in pieces(head)] if is_taken_up else []
    return (
        [thing for thing, _ in things if thing]
        if all(thing and thing.words.end == p.end for thing, p in things)
        else []
    )


def thing_at(piece: Stretch, follows_another: bool = False) -> Mention | None:
    words = name = _past_fillers(piece)
    lead = name.opening("SINGLE") or name.opening("SOME")
    is_counted = bool(name) and name.tokens[0].type == "NUMBER" and not lead
    name = name.after(lead.end if lead else name.start + is_counted)
    is_midway = follows_another and words.start > piece.start and len(name.tokens) == 1  # "…, il taccuino e…"
    if not name or name.opening("IN_A_COUNT") or (is_of_the_game(name) and not (lead or is_midway)):
        return None
    end = name.start + 2 * (
        is_counted and _is_a_length(name) and name.after(name.start + 1).opening("PARTITIVE") is not None
    )
    if end >= name.end or not goes_on(name.after(end), False):
        return None
    while end < min(name.end, name.start + _LONGEST_NAME) and (step := _next_word(name, end)):
        end += step
    if end == name.start:
        return None
    end = past_its_mark(name, end)
    count = words.tokens[0].value if is_counted else 1
    return Mention(Lot(name.before(end).text, count), words.before(end), False)


def _next_word(name: Stretch, at: int) -> int:
    """How many tokens it takes: "da 15 metri", "da scasso" and the "s" of "Tide's Eye" belong to the name."""
    rest = name.after(at)
    is_sized = rest.opening("WEIGHING") and [each.type for each in rest.tokens[1:2]] == ["NUMBER"]
    if is_sized and _is_a_length(rest.after(at + 2)):
        return 3
    if (
        at > name.start
        and rest.opening("MEANT_FOR")
        and rest.tokens[1:]
        and rest.tokens[1].word not in name.tagged.words.common
    ):
        return 2 * goes_on(rest.after(at + 1), False)
    is_an_ending = name.tagged.text.endswith(("'", "’"), 0, rest.tokens[0].start) and len(rest.tokens[0].word) == 1
    is_titled = at > name.start and name.tagged.text[rest.tokens[0].start].isupper() and not rest.opening("PERSON")
    return (
        is_an_ending
        or is_titled
        or (
            goes_on(rest, at > name.start and not follows_an_of(name, at))
            and not (rest.opening("AS_WELL") or rest.opening("TO_EACH"))
        )
    )


def _is_a_length(words: Stretch) -> bool:
    unit = unit_of(words.tokens[0].word, words.tagged.words.lang) if words else None
    return unit is not None and unit[0] == "length"


def _past_fillers(words: Stretch) -> Stretch:
    while (
        words
        and words.tokens[0].word in listed("AS_WELL") | words.tagged.words.unspoken
        and not words.opening("SINGLE")
    ):
        words = words.after(words.start + 1)
    return words


def _overlap(first: Mention, second: Mention) -> bool:
    return first.words.start < second.words.end and second.words.start < first.words.end
