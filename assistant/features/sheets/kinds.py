"""Reads several kinds of NPC out of one message: "2 lupi CA 13, PF 11 e uno scheletro CA 13, PF 20"."""

from collections.abc import Iterator

from msgspec import Struct

from assistant.features.pools.values import Together
from assistant.features.sheets.block import read_block
from assistant.features.sheets.block.words import found_at, is_listed
from assistant.features.sheets.values import CopySheet, WriteSheet
from assistant.language.lexicon import entries, read
from assistant.language.numbers import with_number_words
from assistant.language.scanner import Token, scan
from assistant.model.context import Context
from assistant.model.names import fold, is_form_of, kind_of

_LONGEST_NAME = 3
_FEWEST_ENTRIES = 2
_OPENING_STATS = ("st", "hp", "fp", "pool", "armor_class")


class _Heading(Struct, frozen=True):
    start: int
    """In characters, with the mark or word that parts it from the kind before."""
    values_start: int
    count: int
    name: str


def several_kinds(text: str, lang: str, context: Context) -> Together | None:
    """Each kind has a new name of its own, and hit points or ST."""
    headings = list(_headings(text, lang)) if context.is_gm else []
    if len(headings) < 2:
        return None
    copies = []
    for heading, end in zip(headings, [*(each.start for each in headings[1:]), len(text)], strict=True):
        block = read_block(text[heading.values_start : end], lang, "")
        name = singular(heading.name, lang, context) if heading.count > 1 else heading.name
        is_whole = block.entries >= _FEWEST_ENTRIES and block.sheet.attributes.keys() & {"hp", "st"}
        if not is_whole or fold(name) in context.characters:
            return None
        values = WriteSheet(block.sheet, True, block.unread)
        copies.append(CopySheet(heading.count, name[:1].upper() + name[1:], values=values))
    return Together(tuple(copies))


def _headings(text: str, lang: str) -> Iterator[_Heading]:
    tokens = with_number_words(scan(text), lang)
    for at in range(1, len(tokens)):
        if not _opens_values(tokens, at):
            continue
        end = at
        while end and (tokens[end - 1].type in ("COLON", "OPEN") or is_listed(tokens[end - 1].word, "with")):
            end -= 1
        is_numbered = end > 1 and tokens[end - 1].type == "NUMBER" and tokens[end].type == "COLON"  # "Orco 2:"
        first = end - is_numbered
        while first and _is_of_a_name(tokens, first - 1):
            first -= 1
        if not 0 < end - is_numbered - first <= _LONGEST_NAME:
            continue
        start, count = first, 1
        if first and tokens[first - 1].type == "NUMBER" and isinstance(tokens[first - 1].value, int):
            start, count = first - 1, tokens[first - 1].value
        while start and any(is_listed(tokens[start - 1].word, key) for key in ("article", "chatter", "and")):
            start -= 1
        is_apart = not start or tokens[start - 1].type in ("COMMA", "STOP", "COLON", "SIGN", "SYMBOL", "WORD")
        if is_apart or is_listed(tokens[start].word, "and"):
            name = text[tokens[first].start : tokens[end - 1].end]
            yield _Heading(tokens[start].start, tokens[at].start, count, name)


def _opens_values(tokens: list[Token], at: int) -> bool:
    """ "CA 13", or "11 PF"."""
    leads = tokens[at].type == "NUMBER"
    key, end = found_at(tokens, at + leads, "stat")
    is_followed = [each.type for each in tokens[end : end + 2] if each.type != "COLON"][:1] == ["NUMBER"]
    return key in _OPENING_STATS and leads != is_followed


def _is_of_a_name(tokens: list[Token], at: int) -> bool:
    is_a_joint = any(is_listed(tokens[at].word, key) for key in ("and", "article", "chatter", "with"))
    is_a_label = any(found_at(tokens, start, "stat")[1] > at for start in range(max(at - 2, 0), at + 1))
    return tokens[at].type == "WORD" and not is_a_joint and not is_a_label


def known_singular(said: str, context: Context) -> str:
    """As the table already spells it, if it does."""
    for key, name in context.characters.items():
        if is_form_of(fold(said), kind_of(key) or key):
            return name.rpartition(" ")[0] if kind_of(key) else name
    return ""


def singular(said: str, lang: str, context: Context) -> str:
    if known := known_singular(said, context):
        return known
    endings = {plural: one for one, listing in read(lang)["singular"].items() for plural in entries(listing)}
    singulars = []
    for word in said.split():
        ending = max((each for each in endings if word.endswith(each) and len(word) > 3), key=len, default="")
        singulars.append(word.removesuffix(ending) + endings.get(ending, "").strip("-"))
    return " ".join(singulars).capitalize()
