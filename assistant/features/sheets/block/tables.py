"""Lays tables out as one entry to a line, each cell beside the title of its column."""

import csv
import re
from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct

from assistant.features.sheets.block.words import ADVANTAGE_LISTS, found_at, meaning_of
from assistant.language.scanner import Token, scan

_ONLY_A_VALUE = re.compile(r"[\[(]?[-+−–]?\d[^\s]*(?: ?\([^)]*\)| [^\W\d]{1,11}\.?(?: ?[/,(].*)?)?|[-–—]")
_EMPTY = re.compile(r"[-–—/]*|no|n/[ad]|none", re.IGNORECASE)
_STARTS_A_VALUE = re.compile(r"[-+−–\[$€£]?\d|[A-Z]{2}[-+−–/]|(?:sw|thr)\b|[-–—]$|C(?:$|,)|No$")
_DICE = re.compile(r"\d*d\d*\b|sw\b|thr\b", re.IGNORECASE)
_BESIDE = ("skills", "spells", *ADVANTAGE_LISTS)
_BETWEEN_CELLS = ("STOP", "SYMBOL", "COMMA", "COLON")
_LONGEST_TITLE = 28


class _Header(Struct):
    """A kind is "name", a key of [figure], or "stat" for a column such as Parry."""

    section: str
    titles: list[str]
    kinds: list[str]


def without_tables(lines: list[str]) -> list[str]:
    if sum(line.count(",") > 1 and ", " not in line for line in lines) > len(lines) / 2 > 1:
        lines = ["\t".join(cells) for cells in csv.reader(lines)]
    rows = _with_titles(_one_below_another(_from_single_cells(lines)))
    return _zipped("\n".join(_with_values_joined(rows))).split("\n")


def _cells(line: str) -> list[str]:
    for mark in ";,":
        if line.count(mark) > 1 and f"{mark} " not in line and "\t" not in line:
            line = line.replace(mark, "\t")
    cells = line.split("\t") if "\t" in line else line.strip("| ").split("|") if "|" in line else re.split("  +", line)
    return [cell.strip() for cell in cells]


def _kind(title: str) -> str:
    if len(title) > _LONGEST_TITLE:
        return ""
    stat = meaning_of(title, "stat")
    return meaning_of(title, "figure") or (stat if stat == "unkept" else stat and "stat") or "unkept" * (title == "$")


def _opens_a_table(title: str) -> str:
    return (
        (meaning_of(title, "heading") or meaning_of(title, "list", "name")) if len(title) < 2 * _LONGEST_TITLE else ""
    )


def _from_single_cells(lines: list[str]) -> list[str]:
    """A table that was copied one cell to a line gets its rows back."""
    rows, at = [], 0
    while at < len(lines):
        width = 1
        while at + width < len(lines) and _is_a_column(lines, at + width) and _opens_a_table(lines[at]):
            width += 1
        kinds = [_kind(title) for title in lines[at + 1 : at + width]]
        if not _is_a_row(lines[at + width : at + 2 * width], kinds):
            width, kinds = 1, []
        rows.append("\t".join(lines[at : at + width]))
        at += width
        while kinds and _is_a_row(cells := lines[at : at + width], kinds):
            rows.append("\t".join(cells))
            at += width
    return rows


def _is_a_column(lines: list[str], at: int) -> bool:
    """A title with a number under it is a statistic."""
    return bool(_kind(lines[at])) and not _STARTS_A_VALUE.match("".join(lines[at + 1 : at + 2]))


def _is_a_row(cells: list[str], kinds: list[str]) -> bool:
    if len(cells) <= len(kinds) or not cells[0][:1].isalpha() or any(meaning_of(cell, "heading") for cell in cells[1:]):
        return False
    numbered = [cell for cell, kind in zip(cells[1:], kinds, strict=True) if kind in ("level", "damage", "cost")]
    return all(_STARTS_A_VALUE.match(cell) or _EMPTY.fullmatch(cell) for cell in numbered) and any(
        map(_STARTS_A_VALUE.match, cells[1:])
    )


def _one_below_another(lines: list[str]) -> list[str]:
    """A spreadsheet's list that stands beside another goes under it."""
    lines, at = list(lines), 0
    while at < len(lines):
        if column := _second_list(lines[at].split("\t")):
            end, right = at, []
            while end < len(lines) and (beside := "\t".join((cells := lines[end].split("\t"))[column:])).strip():
                lines[end] = "\t".join(cells[:column])
                right.append(beside)
                end += 1
            while end < len(lines) and "\t" in lines[end] and not any(map(_opens_a_table, _cells(lines[end]))):
                end += 1
            lines[end:end] = ["", *right, ""]
        at += 1
    return lines


def _second_list(cells: list[str]) -> int:
    if sum(_kind(cell) == "stat" for cell in cells) > 3:
        return 0  # One character to a row.
    for column, cell in enumerate(cells[1:], 1):
        is_apart = not cells[column - 1].strip() or cells[column - 1][0].isdigit() or not _kind(cell)
        if len(cell) < _LONGEST_TITLE and meaning_of(cell, "heading") in _BESIDE and is_apart:
            return column
    return 0


def _with_titles(lines: list[str]) -> list[str]:
    rows: list[str] = []
    header = None
    for previous, line in zip(["", *lines], lines, strict=False):
        cells = _cells(line.lstrip("\t") if "\t" in line and not header else line)
        if (found := _header(cells)) and not _under_statistics(_cells(previous), cells):
            header = found
            rows.append(f"{found.titles[0]}:" if found.section != "name" else "")
        elif _are_titles(cells):
            header = None
            rows += [line] if all(_kind(cell) == "stat" for cell in cells[1:] if cell) else []
        elif paired := _under_statistics(_cells(previous), _cells(line)):
            rows[-1:] = [paired]
        else:
            header = header if line and not _opens_a_table(cells[0]) else None
            rows.append((header and _row(cells, header, previous)) or line)
    return rows


def _header(cells: list[str]) -> _Header | None:
    if any(character.isdigit() for cell in cells for character in cell.replace("1/2D", "")):
        return None
    if len(cells) == 1 and any(meaning_of(cells[0], section) for section in ("stat", "heading", "known")):
        return None
    titles = list(takewhile(bool, cells)) if len(cells) > 1 else _titles_in(cells[0])
    kinds = [_kind(title) for title in titles[1:]]
    if "damage" in kinds[kinds.index("damage") + 1 if "damage" in kinds else 0 :]:
        kinds[kinds.index("damage")] = "level"  # "Hit", beside "Dmg"
    known = [kind for kind in kinds if kind]
    if (
        not titles
        or not known
        or 2 * len(known) < sum(map(bool, titles[1:]))
        or not (opens := _opens_a_table(titles[0]))
    ):
        return None
    if (
        known.count("stat") > 3
        or (set(known) == {"stat"} and known[1:])
        or (opens == "other" and "damage" not in known)
    ):
        return None
    return _Header(opens, titles, ["name", *kinds])


def _titles_in(line: str) -> list[str]:
    """Of a header whose cells only single spaces or commas part."""
    tokens = [token for token in scan(line[: 4 * _LONGEST_TITLE]) if token.type not in ("STOP", "COMMA")]
    titles: list[str] = []
    at = 0
    while at < len(tokens):
        sections = ("figure", "stat") if titles else ("heading", "list")
        if not (end := max(found_at(tokens, at, section)[1] for section in sections)):
            return []
        titles.append(line[tokens[at].start : tokens[end - 1].end])
        at = end
    return titles


def _are_titles(cells: list[str]) -> bool:
    """A row of titles that opens no list, such as "MOD SAVE"."""
    said = [cell for cell in (cells if len(cells) > 1 else cells[0].split()) if cell]
    is_known = [bool(_kind(cell) or meaning_of(cell, "heading") == "saves") for cell in said]
    is_a_heading = len(cells) == 1 and any(meaning_of(cells[0], section) for section in ("stat", "heading", "known"))
    return len(said) > 1 and all(is_known) and not is_a_heading and not any(map(str.isdigit, "".join(said)))


def _under_statistics(titles: list[str], cells: list[str]) -> str:
    """A row of values under "Name  ST  DX  IQ  HT"."""
    if len(titles) < 4 or len(cells) != len(titles) or any(map(_STARTS_A_VALUE.match, titles)):
        return ""
    if sum(_kind(title) == "stat" for title in titles) < 3 or not any(map(str.isdigit, "".join(cells))):
        return ""
    return "\n".join(
        f"{title.rstrip(' 123')}: {cell}" for title, cell in zip(titles, cells, strict=True) if title and cell
    )


def _row(cells: list[str], header: _Header, previous: str) -> str:
    kinds, titles = header.kinds, header.titles
    if len(cells) == 1 or ("\t" not in previous and len(cells) != len(kinds)):
        cells = _split(" ".join(cells))
        kept = [at for at, kind in enumerate(kinds) if kind not in ("usage", "harm") or len(cells) == len(kinds)]
        if len(cells) != len(kept) or any(cell.endswith(",") for cell in cells):
            return ""
        kinds, titles = [kinds[at] for at in kept], [titles[at] for at in kept]
    if not cells[0] or not any(map(str.isdigit, "".join(cells[1:]))):
        return ""
    filled = [each for each in zip(kinds, titles, cells, strict=False) if not _EMPTY.fullmatch(each[2])]
    by_kind = {kind: cell for kind, _, cell in reversed(filled)}
    levels = [(title, cell) for kind, title, cell in filled if kind == "level" and _STARTS_A_VALUE.match(cell)]
    totals = [cell for title, cell in levels if meaning_of(title, "stat") == "unkept"]
    damage = f"{by_kind['damage']} {by_kind.get('harm', '')}" if "damage" in by_kind else ""
    spent = ("name", "level", "damage", "harm", "usage", "unkept", "", *["cost"] * (header.section != "spells"))
    spent += ("stat",) * (header.section in ("skills", "saves"))
    figures = [f"{title} {cell}" for kind, title, cell in filled if kind not in spent]
    usage = f"({by_kind['usage']})" if "usage" in by_kind else ""
    if meaning_of(cells[0], "place") and "stat" in by_kind:
        return f"{titles[kinds.index('stat')]} {cells[0]} {by_kind['stat']}"
    head = f"{cells[0]} {usage} {next(iter(totals or [cell for _, cell in levels]), '')}"
    return ", ".join(filter(None, [" ".join(head.split()), damage, *figures, "\t".join(cells[len(kinds) :]).strip()]))


def _split(line: str) -> list[str]:
    """A name and then values, with only spaces between them."""
    words = line.split()
    first = next((at for at, word in enumerate(words) if at and _STARTS_A_VALUE.match(word)), len(words))
    cells = [" ".join(words[:first])]
    for word in words[first:]:
        if _DICE.match(cells[-1]) and meaning_of(word, "harm"):
            cells[-1] += f" {word}"
        else:
            cells.append(word)
    return cells


def _with_values_joined(lines: list[str]) -> list[str]:
    """A value on a line of its own belongs to the line before."""
    joined: list[str] = []
    for line in lines:
        is_a_value = _ONLY_A_VALUE.fullmatch(line) and not found_at(scan(line), 1, "stat")[0]
        follows_a_label = joined and line[:1] in tuple("0123456789+-−") and _kind(joined[-1].strip(": "))
        if (is_a_value or follows_a_label) and joined and joined[-1] and joined[-1][-1] not in ".!?":
            joined[-1] += ("\t" if joined[-1][-1].isdigit() else " ") + line
        else:
            joined.append(line)
    return joined


def _zipped(text: str) -> str:
    """ "FO DE" over "11 13", and "Move/Dodge: 6/7", become pairs."""
    tokens, pieces, copied, at = scan(text), [], 0, 0
    while at < len(tokens):
        labels, end = [], at
        while (past := found_at(tokens, end, "stat")[1]) and (end == at or tokens[end].type == "WORD"):
            labels.append(text[tokens[end].start : tokens[past - 1].end])
            end = _past_marks(tokens, past)
        values = list(_values(tokens, end, len(labels))) if len(labels) > 1 else []
        if values and len(values) == len(labels) and not text.startswith(("'", '"'), values[0][1]):
            pairs = [f"{label} {text[first:last]}" for label, (first, last) in zip(labels, values, strict=True)]
            pieces += [text[copied : tokens[at].start], "; ".join(pairs), "; "]
            copied = values[-1][1]
        at = max(end, at + 1) if len(values) == len(labels) else at + 1
    return "".join(pieces) + text[copied:]


def _past_marks(tokens: list[Token], at: int) -> int:
    while at < len(tokens) and tokens[at].type in _BETWEEN_CELLS and tokens[at].word != ";":
        at += 1
    return at


def _values(tokens: list[Token], at: int, count: int) -> Iterator[tuple[int, int]]:
    """Where each starts and ends, with any bracket that follows it."""
    at = _past_marks(tokens, found_at(tokens, at, "figure")[1] or at)
    for _ in range(count):
        if at == len(tokens) or tokens[at].type not in ("NUMBER", "SIGN"):
            return
        last = at + (at + 1 < len(tokens) and tokens[at].type == "SIGN" and tokens[at].end == tokens[at + 1].start)
        if last + 1 < len(tokens) and tokens[last + 1].type == "OPEN":
            last = next((end for end in range(last, min(last + 6, len(tokens))) if tokens[end].type == "CLOSE"), last)
        yield tokens[at].start, tokens[last].end
        at = _past_marks(tokens, last + 1)
