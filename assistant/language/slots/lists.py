"""Reads names, each with a number or none, however the list is laid out: commas, lines or bullets."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from assistant.language.numbers import with_number_words
from assistant.language.parser import NoParse, TagParser
from assistant.language.scanner import Token
from assistant.language.skills import keys_of, mixed, trait_key
from assistant.model.context import Context
from assistant.model.names import fold

_NOTHING = Token("", "", 0, 0)
_PARSER = TagParser("list", None)


class ListEntry(Struct, frozen=True):
    typed: str
    name: str
    number: float | None = None
    sign: int = 0

    @property
    def signed(self) -> float | None:
        return None if self.number is None else self.number * (self.sign or 1)


def entry_key(name: str) -> str:
    return mixed("sheet").meanings.get(fold(name)) or trait_key(name)


def is_standard_trait(name: str) -> bool:
    key = entry_key(name)
    is_listed = any(key in keys_of(section) for section in ("attributes", "d20", "skills"))
    return is_listed or (key != "unkept" and fold(name) in mixed("sheet").meanings)


def is_known_trait(name: str, context: Context) -> bool:
    return is_standard_trait(name) or fold(name) in context.traits


def read_entries(text: str, tokens: Sequence[Token], lang: str) -> list[ListEntry] | None:
    """ "Orco 2 5,5" is a name and a number. None for what is no such list."""
    tagged = _tagged(with_number_words(tokens, lang))
    if all(token.type == "_BREAK" for token in tagged):
        return []
    try:
        return [_entry(text, tree.children) for tree in _PARSER.parse(tagged).children]
    except NoParse:
        return None


def _tagged(tokens: list[Token]) -> list[Token]:
    tagged: list[Token] = []
    padded = [*tokens, _NOTHING, _NOTHING, _NOTHING]
    for at, token in enumerate(tokens):
        previous = tagged[-1].type if tagged else "_BREAK"
        leads = previous == "WORD" and _is_a_value(padded, at + 1)
        if token.type == "WORD":
            tag = "_BREAK" if token.word in mixed("list", "and").meanings else "WORD"
        elif token.type == "NUMBER":
            is_a_bullet = previous == "_BREAK" and padded[at + 1].word in (".", ")")
            is_numbering = previous == "WORD" and _is_a_value(padded, at + 1 + (padded[at + 1].type == "COLON"))
            tag = "_BREAK" if is_a_bullet else "WORD" if is_numbering else "NUMBER"
        elif token.type == "DICE" or (
            token.type == "SIGN" and padded[at + 1].type == "NUMBER" and previous != "_BREAK"
        ):
            tag = token.type
        else:
            tag = "" if leads or token.type in ("QUOTE", "CLOSE") or token.word == "*" else "_BREAK"
        tagged += [replace(token, type=tag)] if tag else []
    return tagged


def _is_a_value(tokens: list[Token], at: int) -> bool:
    return tokens[at + (tokens[at].type == "SIGN")].type == "NUMBER"


def _entry(text: str, parts: list[Token]) -> ListEntry:
    words = [part for part in parts if part.type == "WORD"]
    typed, name = (" ".join(text[each[0].start : each[-1].end].split()) for each in (parts, words))
    number = parts[-1].value if parts[-1].type == "NUMBER" else None
    return ListEntry(typed, name, number, next((part.value for part in parts if part.type == "SIGN"), 0))
