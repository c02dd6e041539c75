"""A message on its way to an intent, and the parts that the grammar found in it."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct

from assistant.language.scanner import Token, scan
from assistant.model.context import Context
from assistant.model.intent import Intent
from assistant.model.messages import File
from assistant.model.names import fold

_AROUND_NAMES = " \t\n\"“”„«»'‘’*_`@:,;!?"


class Message(Struct, frozen=True):
    text: str
    context: Context
    addressed: bool
    file: File | None = None
    commanded: bool = False
    """It came as a command, so it cannot be a roll, a rules question or talk."""

    def imported(self, *, npc: bool = False) -> Intent:
        from assistant.features.sheets.files import read_sheet_file

        return read_sheet_file(self.file, npc=npc)

    def is_character(self, name: str) -> bool:
        return _is_among(name, self.context.characters)

    def is_player(self, name: str) -> bool:
        return _is_among(name, self.context.players) or self.is_character(name)


class Phrase(Message, frozen=True, kw_only=True):
    lang: str
    parts: Sequence[Token] = ()
    """The terminals of table.lark, in order."""
    cues: frozenset[str] = frozenset()
    """The kinds of lead-in that came first, and "question" for a question mark."""

    def find(self, *tags: str) -> Token | None:
        return next((part for part in self.parts if part.type in tags), None)

    def has(self, *tags: str) -> bool:
        return self.find(*tags) is not None

    def value(self, *tags: str) -> Any:
        part = self.find(*tags)
        return part.value if part else None

    def name(self, tag: str) -> str:
        part = self.find(tag)
        return bare(self.text[part.start : part.end]) if part else ""

    def rest(self) -> str:
        """From TEXT to the very end, exactly as typed."""
        part = self.find("TEXT")
        return self.text[part.start :].strip().lstrip(":,").strip() if part else ""

    def text_tokens(self) -> list[Token]:
        part = self.find("TEXT")
        return [token for token in scan(self.text) if part.start <= token.start < part.end] if part else []

    def signed_number(self) -> Any:
        number = self.value("NUMBER")
        return None if number is None else number * (self.value("SIGN") or 1)

    def may_mean_character(self, name: str) -> bool:
        """Known at the table, or addressed and written as a name, so that the reply can say who is missing."""
        return self.commanded or self.is_character(name) or (self.addressed and name.istitle() and " " not in name)


def bare(name: str) -> str:
    return " ".join(name.strip(_AROUND_NAMES).rstrip(".").split())


def _is_among(name: str, known: Iterable[str]) -> bool:
    """In full or by a first name."""
    folded = fold(name)
    return bool(folded) and any(f"{other} ".startswith(f"{folded} ") for other in known)
