"""Reads names with their numbers, however the list is laid out: commas, lines, bullets, columns or nothing at all."""

from collections.abc import Sequence
from itertools import chain, takewhile
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from assistant.language.parser import NoParse
from assistant.language.scanner import Token
from assistant.language.skills import keys_of, trait_key
from assistant.language.table.list_tagger import ListTagger
from assistant.language.table.parsing import PARSER
from assistant.language.table.words import sheet_words
from assistant.model.context import Context
from assistant.model.names import fold

USUAL_LEVELS = range(3, 31)
"""In talk, a number outside these is hardly a skill's level."""


class Entry(Struct, frozen=True):
    typed: str
    name: str
    specialization: str = ""
    number: float | None = None
    sign: int = 0
    """-1 also for a dash that may only separate, as in "Broadsword-15"."""
    spaced: bool = False
    """The sign stands apart from the number."""
    out_of: float | None = None
    dice: str = ""

    @property
    def signed(self) -> float | None:
        return None if self.number is None else self.number * (self.sign or 1)


class BadEntry(Exception):
    def __init__(self, part: str) -> None:
        self.part = part


def key_of(name: str) -> str:
    return sheet_words("sheet").meanings.get(fold(name)) or trait_key(name)


def is_standard_trait(name: str) -> bool:
    key = key_of(name)
    return fold(name) in sheet_words("sheet").meanings or any(
        key in keys_of(section) for section in ("attributes", "d20", "skills")
    )


def is_known_trait(name: str, context: Context) -> bool:
    return is_standard_trait(name) or fold(name) in context.traits


def read_entries(text: str, tokens: Sequence[Token], lang: str, *, numbered_names: bool = False) -> list[Entry]:
    """`numbered_names` reads "Orco 2 5,5" as a name and a number."""
    tagged = ListTagger(_with_columns_paired(tokens), lang, numbered_names).run()
    if all(token.type == "_BREAK" for token in tagged):
        return []
    try:
        return [_entry(text, tree) for tree in PARSER.parse(tagged, "list").children]
    except NoParse as stuck:
        raise BadEntry(_stretch_around(stuck.token or tagged[-1], tagged, text)) from None


def _with_columns_paired(tokens: Sequence[Token]) -> Sequence[Token]:
    """Reads an opening "FO DE IN SA" over "11 13 12 10" as "FO 11 DE 13 IN 12 SA 10"."""
    cells = [token for token in tokens if token.type in ("WORD", "NUMBER")]
    titles = list(takewhile(lambda token: trait_key(token.word) in keys_of("attributes"), cells))
    values = cells[len(titles) : 2 * len(titles)]
    if len(titles) < 2 or [token.type for token in values] != ["NUMBER"] * len(titles):
        return tokens
    rest = [token for token in tokens if token.start >= values[-1].end]
    return [*chain.from_iterable(zip(titles, values, strict=True)), *rest]


def _entry(text: str, tree: Any) -> Entry:
    parts: dict[str, list[Token]] = {
        getattr(child, "data", "value"): getattr(child, "children", [child]) for child in tree.children
    }
    every = sorted((token for tokens in parts.values() for token in tokens), key=lambda token: token.start)
    label = parts["label"]
    bracket = next((at for at, token in enumerate(label) if token.type == "OPEN"), len(label))
    value = parts.get("value", [])
    numbers = [token for token in value if token.type == "NUMBER"]
    entry = Entry(
        typed=_quote(text, every),
        name=_quote(text, label[:bracket]),
        specialization=_quote(text, label[bracket + 1 : -1]),
        dice="".join(f" {token.value}" if token.type == "HARM" else token.word for token in parts.get("damage", [])),
    )
    if not numbers:
        return entry
    return replace(
        entry,
        number=numbers[0].value * (value[-1].value if value[-1].type == "WEIGHT" else 1),
        sign=value[0].value if value[0].type == "SIGN" else 0,
        spaced=value[0].end < numbers[0].start,
        out_of=numbers[1].value if len(numbers) > 1 else None,
    )


def _quote(text: str, tokens: Sequence[Token]) -> str:
    return " ".join(text[tokens[0].start : tokens[-1].end].split()) if tokens else ""


def _stretch_around(stuck: Token, tagged: Sequence[Token], text: str) -> str:
    start = max((token.end for token in tagged if token.type == "_BREAK" and token.end <= stuck.start), default=0)
    end = min((token.start for token in tagged if token.type == "_BREAK" and token.start >= stuck.start), default=None)
    return text[max(start, tagged[0].start) : end].strip() or text[stuck.start : stuck.end]
