"""Finds the character's name among the lines that come before a block's statistics."""

import re

from assistant.features.sheets.block.introductions import introduced_name, is_talk
from assistant.features.sheets.block.words import any_of, found_at, is_listed, meaning_of
from assistant.language.scanner import Token, scan

_AFTER_A_NAME = re.compile(r"[,;(\[|\t·!?]|  +| [-–—] |\. (?=\w{3})(?<=\w{5}\. )|: ?(?=[\w+-])| [x×]\d+$")
_AROUND_A_NAME = " \t.:·"
_CAPITALS = r"[A-ZÀ-Ý][\w'’-]+"
_INTRODUCED = re.compile(rf"(?:\w+ )+?[a-zà-ù]{{5,}} ({_CAPITALS}(?: {_CAPITALS})+) ?$")
_ANNOUNCED = re.compile(rf"[a-zà-ù][^:\d]{{2,40}}: ({_CAPITALS})")
_LONGEST_NAME = 7
_MOST_LINES = 14
_LONGEST_HEAD = 400
_HIGHEST_NUMBERING = 30


def split_name(lines: list[str]) -> tuple[str, list[str]]:
    """The name, and the lines without it."""
    found = _labelled(lines) or _by_its_looks(lines)
    if found is None or is_talk(lines[found[0]][found[1] : found[2]]):
        found = _amid_talk(lines) or found
    if found is None:
        return "", lines
    at, start, end = found
    name = lines[at][start:end].strip(_AROUND_A_NAME)
    name = name[1:-1] if name[:1] in '"“«' and name[-1:] in '"”»' else name
    return name, [*lines[:at], lines[at][end:].lstrip(" ,:-–—"), *lines[at + 1 :]]


def statistics_start(text: str) -> int:
    """Where the first labelled value is, or the text's end."""
    tokens = scan(text[:_LONGEST_HEAD])
    return next((token.start for at, token in enumerate(tokens) if _is_a_statistic(tokens, at)), len(text))


def _amid_talk(lines: list[str]) -> tuple[int, int, int] | None:
    for at, line in enumerate(lines[: min(_first_attribute(lines), _MOST_LINES) + 1]):
        head = line[: statistics_start(line)]
        if is_talk(head) and (found := introduced_name(head)) and _merit(head[found[0] : found[1]], "", at):
            return at, *found
    return None


def _labelled(lines: list[str]) -> tuple[int, int, int] | None:
    """ "Name: Mirtilla", a cell under "Name", or "si chiama Mirtilla"."""
    for at, line in enumerate(lines[: _first_attribute(lines) + 1]):
        tokens = scan(line[:300])
        for first, token in enumerate(tokens):
            end = found_at(tokens, first, "list", "name")[1]
            if not end:
                continue
            rest = line[tokens[end - 1].end :]
            start = len(line) - len(rest.lstrip(": \t|-–"))
            is_a_label = first == 0 and (
                rest[:1] in (":", "\t") or rest[1:2].isupper() or rest[:2] in ("  ", " |", " -", " –")
            )
            if not rest.strip(" :") and first == 0 and at + 1 < len(lines) and (stop := _end(lines[at + 1], 0)):
                return at + 1, 0, stop
            if (
                is_a_label
                and not meaning_of(line[start : _end(line, start)], "heading")
                and (stop := _end(line, start))
            ):
                return at, start, stop
            is_plain = end - first > 1 or token.word in ("named", "called")
            if is_plain and (capitals := re.match(r"(?:[A-ZÀ-Ý][\w'’-]* ?)+", line[start:])):
                return at, start, start + capitals.end()
    return None


def _by_its_looks(lines: list[str]) -> tuple[int, int, int] | None:
    last = min(_first_attribute(lines), _MOST_LINES)
    found = []
    for at, line in enumerate(lines[: last + 1]):
        first = len(line) - len(line.lstrip(_AROUND_A_NAME))
        introduced = _INTRODUCED.match(line[: _end(line, first)]) or _ANNOUNCED.match(line)
        for start in (first, *([introduced.start(1)] if introduced else [])):
            if (end := _end(line, start)) and (merit := _merit(line[start:end], line, at)):
                found.append((-merit, at, start, end))
    return min(found)[1:] if found else None


def _merit(name: str, line: str, at: int) -> float:
    tokens = scan(name)
    words = [token for token in tokens if token.type == "WORD"]
    is_a_label = any(meaning_of(name, section) for section in ("heading", "stat", "figure", "known"))
    is_a_label = is_a_label or found_at(tokens, 0, "heading")[0] == "saves"
    if not words or tokens[0].type not in ("WORD", "QUOTE") or len(words) > _LONGEST_NAME or is_a_label:
        return 0
    spelled = [name[word.start : word.end] for word in words]
    long_words = [word for word in spelled if len(word) > 3 and not is_listed(word, "particle")] or spelled
    merit = 10 - at / 5 + (not at) / 2 + 2 * spelled[0][0].isupper() + all(word[0].isupper() for word in long_words)
    merit += (len(name) == len(line)) + (len(words) > 1) / 2
    merit += 2 * bool(re.match(rf"[^\d]{{0,20}}\d{{2,3}} {any_of('unit')}\)?$", line[len(name) :].lower()))
    merit -= 5 * any(is_listed(word.word, "prose") and name[word.start].islower() for word in words)
    merit -= 5 * (name.islower() and is_talk(name))
    merit -= 3 * is_listed(words[0].word, "prose") + 3 * line.endswith(("?", ".", "!", ":"))
    merit -= 7 * bool(re.search(r"\d:\d\d|»|@| > ", line)) + 3 * line.startswith(f"{name}:")
    merit -= 9 * any(found_at(tokens, each, "list", "boilerplate")[0] for each in range(len(tokens)))
    is_a_running_head = name.isupper() and bool(re.search(r"^\d+ | \d\d+$", line)) and len(words) > 1
    return max(merit - 6 * is_a_running_head, 0.1) if merit > 5 else 0


def _end(line: str, start: int) -> int:
    """Where a name that starts there ends: at a mark, at a labelled value, or before a number that is not its own."""
    mark = _AFTER_A_NAME.search(line, start + 1)
    end = mark.start() if mark else len(line)
    tokens = [token for token in scan(line[: start + 200]) if token.start >= start]
    for at, token in enumerate(tokens):
        if token.start >= end:
            break
        is_a_number = token.type in ("NUMBER", "DICE") and not _is_a_numbering(tokens, at, end)
        if is_a_number or _is_a_statistic(tokens, at):
            return len(line[: token.start].rstrip(" -–—#")) if at else 0
    return end if end > start else 0


def _is_a_numbering(tokens: list[Token], at: int, end: int) -> bool:
    is_last = at + 1 == len(tokens) or tokens[at + 1].start >= end or _is_a_statistic(tokens, at + 1)
    return is_last and isinstance(tokens[at].value, int) and tokens[at].value <= _HIGHEST_NUMBERING


def _is_a_statistic(tokens: list[Token], at: int) -> bool:
    end = found_at(tokens, at, "stat")[1]
    return bool(end) and any(token.type == "NUMBER" for token in tokens[end : end + 2])


def _first_attribute(lines: list[str]) -> int:
    for at, line in enumerate(lines):
        tokens = scan(line[:400])
        keys = [found_at(tokens, each, "stat")[0] for each in range(len(tokens)) if _is_a_statistic(tokens, each)]
        if {"st", "dx", "hp", "armor_class"}.intersection(keys) and (
            keys[1:] or len(tokens) < _LONGEST_NAME or _is_a_statistic(tokens, 0)
        ):
            return at
    return 0
