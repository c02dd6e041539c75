"""Tells a character's name from the entries that follow it, with or without a colon between."""

import re
from collections.abc import Sequence

from assistant.features.sheets.block.introductions import introduced_name, is_talk
from assistant.features.sheets.block.naming import statistics_start
from assistant.language.forms import Match, bare
from assistant.language.scanner import Token
from assistant.language.skills import mixed
from assistant.language.slots.lists import entry_key, is_known_trait, is_standard_trait
from assistant.rules.character import PRIMARY

_WORDS_IN_A_NAME = 8
_AFTER_A_SENTENCE = re.compile(r" \w{3,}[.!?] +([A-ZÀ-Ý][\w'’-]+(?: [\w'’-]+){0,2}) ?: *$")
"""The name in "Foes for later. Red Mulvey:"."""


def split_heading(match: Match, tokens: Sequence[Token]) -> tuple[str, bool, Sequence[Token]]:
    """The name (empty for one's own sheet), whether it is marked "d20", and the entries' tokens."""
    tokens = _past_introduction(match, tokens)
    end = _name_length(match, tokens)
    heading = [token for token in tokens[:end] if token.word not in ("d20", "gurps")]
    said_d20 = any(token.word == "d20" for token in tokens[:end]) and len(heading) < end
    named = [token for token in heading if token.type in ("WORD", "NUMBER", "DICE")]
    entries = tokens[end:]
    if introduced := _amid_talk(match, tokens, _quote(match, named)):
        named, entries = introduced, tokens[tokens.index(introduced[-1]) + 1 :]
    elif named[1:] and all(is_talk(_quote(match, [each])) for each in named):
        named = []  # "I have ST 9"
    if entries and mixed("list", "with").longest(entries, 0)[0]:
        entries = entries[1:]
    return _quote(match, named), said_d20, entries


def _amid_talk(match: Match, tokens: Sequence[Token], opening: str) -> list[Token]:
    """The name, when the words that stand in its place only lead up to it: "e poi c'è il capo, Grumak:"."""
    start = tokens[0].start if tokens else len(match.text)
    length = statistics_start(match.text[start:])
    head = match.text[start : start + length]
    if start + length == len(match.text) or any(map(str.isdecimal, head.rstrip(" :,0123456789"))):
        return []
    label = _AFTER_A_SENTENCE.search(head)
    if not (label or is_talk(opening or head) or opening.islower()):
        return []
    found = label.span(1) if label else None if match.is_character(opening) else introduced_name(head.rstrip(" :,"))
    if found is None or is_known_trait(head[found[0] : found[1]], match.context):
        return []
    return [token for token in tokens if found[0] <= token.start - start < found[1]]


def _past_introduction(match: Match, tokens: Sequence[Token]) -> Sequence[Token]:
    """Past "di", "nome:" and the like, unless written as part of the name: "scheda Del Vecchio"."""
    at = 0
    while at < len(tokens):
        found, end = mixed("list", "named").longest(tokens, at)
        typed = match.text[tokens[at].start : tokens[at].end]
        following = tokens[end].type if end < len(tokens) else ""
        if found and (following == "COLON" or (following == "WORD" and typed.islower())):
            at = end
        elif tokens[at].type not in ("WORD", "NUMBER", "DICE") or (
            typed.islower() and typed in match.tagged.words.unspoken
        ):
            at += 1
        else:
            break
    return tokens[at:]


def _name_length(match: Match, tokens: Sequence[Token]) -> int:
    if not tokens:
        return 0
    mark = next((at for at in range(len(tokens)) if _separates(tokens, at)), len(tokens))
    number = next((at for at, token in enumerate(tokens) if token.type == "NUMBER"), None)
    section, end = mixed("heading").longest(tokens, 0)
    if section and end == mark < len(tokens) - 1 and tokens[mark].type == "COLON":
        return 0  # "vantaggi: Fortuna"
    if number is None:
        return mark
    if section == "saves":
        return 0
    if number < mark:
        return _name_length_before_a_number(match, tokens, number, mark)
    if any(token.type == "WORD" for token in tokens[mark:number]):
        return 0 if section and end == mark else mark
    # A number follows the mark: "FO: 11" and "Danza: 12" are entries, "Mirtilla: 11 FO" has a name.
    starts_an_entry = "\n" in tokens[mark].word or any(token.type == "WORD" for token in tokens[number:][1:2])
    return mark if starts_an_entry and not is_known_trait(_quote(match, tokens[:mark]), match.context) else 0


def _name_length_before_a_number(match: Match, tokens: Sequence[Token], number: int, mark: int) -> int:
    words = [token for token in tokens[: min(number, _WORDS_IN_A_NAME)] if token.type == "WORD"]
    if not words or is_known_trait(_quote(match, words), match.context):
        return 0
    ends_with = tokens[mark].word if mark < len(tokens) else "\n"
    # "Orco 2:", or "png Orco 2" on a line of its own.
    is_numbered = all(token.type != "WORD" for token in tokens[number:mark]) and (
        ends_with == ":" or ((match.has("NPC") or match.command == "npc") and mark == 2 and "\n" in ends_with)
    )
    if is_numbered or match.is_character(_quote(match, tokens[:mark])):
        return mark
    for length in range(len(words) - 1, 0, -1):
        if match.is_character(_quote(match, words[:length])):
            return tokens.index(words[length])
    for length in range(1, len(words)):
        first = _quote(match, words[length:])
        if entry_key(first) in PRIMARY or (length == 1 and is_standard_trait(first)):
            return tokens.index(words[length])
    return 0


def _separates(tokens: Sequence[Token], at: int) -> bool:
    token = tokens[at]
    if token.type == "SIGN":
        return at + 1 < len(tokens) and tokens[at + 1].type == "WORD"
    if token.word == "." and at > 0 and len(tokens[at - 1].word) <= 4 and tokens[at - 1].type == "WORD":
        return False  # "Dr. Kroll"
    return (
        token.type in ("COLON", "COMMA", "STOP")
        or token.word in ("|", "•")
        or (mixed("list", "with").longest(tokens, at)[0] is not None)
    )


def _quote(match: Match, tokens: Sequence[Token]) -> str:
    return bare(match.text[tokens[0].start : tokens[-1].end]) if tokens else ""
