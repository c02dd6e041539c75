"""Reads the rows of a list, typed on one line or pasted from a book, a spreadsheet or a Markdown table."""

import re
from itertools import pairwise

from assistant.features.lists.values import ListRefused
from assistant.limits import LIST_ROW_CHARACTERS, LIST_ROWS
from assistant.model.papers import Row
from assistant.play.exchange import Refusal
from assistant.rules.limits import DIE_SIDES

_RANGE = r"(\d{1,9})(?: ?[-‐‑‒–—−] ?(\d{1,9}))?"
_NUMBERED = re.compile(rf"{_RANGE}(?:[\s.:)=|,→–—-]+)(?=\S)(.*)")
_BEFORE_A_RANGE = re.compile(rf",\s*(?={_RANGE}[\s.:)=])")
_HEADING = re.compile(r"\(?\d{0,2}d(?:\d+|%)\b", re.IGNORECASE)
_RULE = re.compile(r"[\s|:=–—-]*")
_MOST_DICE = 10


def read_rows(text: str) -> tuple[Row, ...]:
    """Rows without numbers are equally likely."""
    pieces = _pieces(text)
    if len(pieces) > LIST_ROWS + 1:
        raise Refusal(ListRefused("many_rows", number=LIST_ROWS))
    rows = _numbered(pieces) or [Row(number, number, piece) for number, piece in enumerate(pieces, 1)]
    if not 1 < len(rows) <= LIST_ROWS:
        raise Refusal(ListRefused("many_rows" if rows[1:] else "few_rows", number=LIST_ROWS))
    if any(len(row.text) > LIST_ROW_CHARACTERS for row in rows):
        raise Refusal(ListRefused("long_row", number=LIST_ROW_CHARACTERS))
    return tuple(rows)


def is_numbered(text: str) -> bool:
    return sum(_NUMBERED.fullmatch(piece) is not None for piece in _pieces(text)) > 1


def _pieces(text: str) -> list[str]:
    lines = [line for line in text.splitlines() if not _RULE.fullmatch(line)]
    if len(lines) == 1:
        [line] = lines
        ranged = _BEFORE_A_RANGE.sub("\n", line).splitlines()
        is_ranged = ranged[1:] and (line.lstrip()[:1].isdecimal() or _HEADING.match(line.lstrip()))
        lines = line.split(";") if ";" in line else ranged if is_ranged else line.split(",")
    cleaned = (" ".join(line.split()).removeprefix("- ").strip("|•*; ") for line in lines)
    return [piece for piece in cleaned if piece]


def _numbered(pieces: list[str]) -> list[Row]:
    """Empty if the numbers are counts, as in "3 lupi; 2 orsi; un drago"."""
    found = [_NUMBERED.fullmatch(piece) for piece in pieces]
    is_headed = len(found) > 2 and not found[0] and (all(found[1:]) or _HEADING.match(pieces[0]))
    if is_headed and any(found):
        pieces, found = pieces[1:], found[1:]
    rows = [_row(each) for each in found if each]
    is_ascending = len(rows) == len(found) and all(a.high < b.low for a, b in pairwise(rows))
    if not rows or not (
        any(row.low != row.high for row in rows) or (is_ascending and (rows[0].low == 1 or _is_whole(rows)))
    ):
        return []
    if len(rows) < len(found):
        raise Refusal(
            ListRefused("unnumbered", next(piece for piece, each in zip(pieces, found, strict=True) if not each))
        )
    return _checked(sorted(rows, key=lambda row: row.low))


def _row(found: re.Match[str]) -> Row:
    """Percentile tables write 100 as "00"."""
    low, high = (100 if digits == "00" else int(digits) for digits in (found[1], found[2] or found[1]))
    return Row(min(low, high), max(low, high), found[3])


def _is_whole(rows: list[Row]) -> bool:
    return all(a.high + 1 == b.low for a, b in pairwise(rows)) and _fits_dice(rows)


def _fits_dice(rows: list[Row]) -> bool:
    low, high = rows[0].low, rows[-1].high
    return 0 < low <= _MOST_DICE and high % low == 0 and 1 < high // low <= DIE_SIDES


def _checked(rows: list[Row]) -> list[Row]:
    for row, following in pairwise(rows):
        if following.low > row.high + 1:
            raise Refusal(ListRefused("gap", number=row.high + 1))
        if following.low <= row.high:
            raise Refusal(ListRefused("overlap", number=following.low))
    if not _fits_dice(rows):
        raise Refusal(ListRefused("no_dice", f"{rows[0].low}–{rows[-1].high}"))
    return rows
