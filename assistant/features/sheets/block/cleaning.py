"""Takes markup off a pasted text, and puts together the lines that a PDF wrapped."""

import re
import unicodedata
from itertools import pairwise

from assistant.features.sheets.block.words import found_at, is_listed, meaning_of
from assistant.language.scanner import scan

_QUOTED = re.compile(r"\[quote[^\]]{0,80}\].{0,600}?\[/quote\]|~~[^~\n]{1,80}~~", re.IGNORECASE | re.DOTALL)
_BBCODE = "b|i|u|s|size|color|center|code|list|spoiler|quote|url|img|font|table|th|td|tr|hr|h\\d|indent|sblock|\\*"
_NEXT_CELL = re.compile(r"\[/t[dh]\]\s*\[t[dh]\]", re.IGNORECASE)
_MARKUP = re.compile(
    rf"\[/?(?:{_BBCODE})(?:=[^\]]{{0,80}})?\]|</?(?:b|i|u|br|p|strong|em)>|[*_`†‡]+|\|\|", re.IGNORECASE
)
_CHAT_HEADING = re.compile(r"^\[[\d/.,: -]{8,24}\] [^:\n]{1,40}:")
_BULLET = re.compile(r"^(?:[#>•◦▪●·■►]+ *|[-–—+] +|\d{1,2}[.)] +(?=[^\W\d]))+")
_RULE = re.compile(r">? ?[-=─━:| ]{3,}")
_LEADERS = re.compile(r" *(?:(?<![.\d])\.\.(?=[. ]*\d)|\.{3,}|…+|-{3,}|={3,})[. ]*")
_PICTURE = re.compile("[\u2190-\u21ff\u2300-\u2bff\ufe0f\u200d\U0001f000-\U0001ffff]+")
_ARROW = re.compile(r"→|⇒|➡|=>|-+>|(?<= )@(?= ?\d)")
_BROKEN_WORD = re.compile(r"[^\W\d][-‐]$")
_MENDED_WRAP = re.compile(r"(?<=[a-z])- (?=[a-z]{2})")
_BRACKETED_LABEL = re.compile(r"(?<=[^\W\d] )\(([^\W\d]{3,12})\)(?=:? *\d|$)")
_ABBREVIATED = re.compile(r"\b([^\W\d]{2,5})\. ?([^\W\d]+)")
_SHORTEST_WRAPPED = 24
_FULL_LINE = 0.55


def plain_lines(text: str) -> list[str]:
    text = _NEXT_CELL.sub("\t", _QUOTED.sub("", unicodedata.normalize("NFKC", text.replace("½", "0.5"))))
    raw = text.replace("\u00ad\n", "-\n").split("\n")
    lines = [_plain(line, previous) for previous, line in pairwise(["", *raw]) if not _RULE.fullmatch(line)]
    if 5 * lines.count("") > 2 * len(lines):
        lines = [line for line in lines if line]  # Some apps leave a blank line after every cell.
    return _unwrapped(lines)


def _plain(line: str, previous: str) -> str:
    line = _MARKUP.sub("", _ARROW.sub(":", _CHAT_HEADING.sub("", line))).strip(" \r")
    line = _ABBREVIATED.sub(_without_its_stop, line)
    line = _MENDED_WRAP.sub("", _PICTURE.sub(" · ", line).strip(" ·"))
    line = _BRACKETED_LABEL.sub(lambda found: found[1] if meaning_of(found[1], "place") else found[0], line)
    line = _LEADERS.sub("  ", line if _is_left_open(previous) else _BULLET.sub("", line)).strip(" ")
    return line if line.strip(",;\t") else ""


def _without_its_stop(found: re.Match[str]) -> str:
    """ "Vel. base" is one label."""
    label = f"{found[1]} {found[2]}"
    return label if meaning_of(label, "stat") else found[0]


def _unwrapped(lines: list[str]) -> list[str]:
    is_wrapped = any(map(_BROKEN_WORD.search, lines)) or sum(_runs_on(*pair) for pair in pairwise(lines)) > 1
    widths = sorted(map(len, lines))
    full = _FULL_LINE * widths[len(widths) * 9 // 10] if is_wrapped else float("inf")
    joined = lines[:1]
    for number, (previous, line) in enumerate(pairwise(lines)):
        if line and _BROKEN_WORD.search(previous):
            joined[-1] = (joined[-1][:-1] if line[0].islower() else joined[-1]) + line
        elif (
            line
            and previous
            and (_is_left_open(joined[-1]) or (number and len(previous) >= full) or (is_wrapped and _dangles(previous)))
        ):
            if _continues(joined[-1], line):
                joined[-1] += f" {line}"
            else:
                joined.append(line)
        else:
            joined.append(line)
    return joined


def _runs_on(previous: str, line: str) -> bool:
    is_cut = len(previous) >= _SHORTEST_WRAPPED and previous[-1].isalnum() and not previous.islower()
    return (
        is_cut and "\t" not in previous and (line[:1].islower() or line[:1] in tuple("[(+")) and not _is_labelled(line)
    )


def _dangles(line: str) -> bool:
    return is_listed(line.rpartition(" ")[2], "link")


def _is_left_open(line: str) -> bool:
    return line.rfind("(") > line.rfind(")") and line.rfind("(") > len(line) - 2 * _SHORTEST_WRAPPED


def _continues(previous: str, line: str) -> bool:
    if "\t" in previous or line.isupper() or (previous[-1] in ".!?" and line[0].isupper() and not _is_a_figure(line)):
        return _is_left_open(previous)
    is_a_list = previous[-1] in ",;:" or (not previous[-1].isdigit() and not set(previous).isdisjoint(",;:"))
    return _is_left_open(previous) or (not _is_labelled(line) and (not line[0].isupper() or is_a_list))


def _is_labelled(line: str) -> bool:
    tokens = scan(line[: 2 * _SHORTEST_WRAPPED])
    _, past_stat = found_at(tokens, 0, "stat")
    has_a_value = 0 < past_stat < len(tokens) and (
        tokens[past_stat].type in ("NUMBER", "COLON")
        or (line[tokens[past_stat].start - 1] == " " and tokens[past_stat].type == "SIGN")
    )
    return has_a_value or (line[0].isupper() and bool(found_at(tokens, 0, "heading")[0]))


def _is_a_figure(line: str) -> bool:
    return bool(found_at(scan(line[:_SHORTEST_WRAPPED]), 0, "figure")[0])
