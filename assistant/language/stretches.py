"""Looks inside the free text of a form, token by token."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from assistant.language.forms import Match
from assistant.language.scanner import Token


class Found(Struct, frozen=True):
    """A terminal, from the index of its first token to just past its last."""

    start: int
    end: int
    value: Any


class Stretch(Struct, frozen=True):
    """Some of a message's tokens, by their indexes."""

    match: Match
    start: int
    end: int

    def __bool__(self) -> bool:
        return self.start < self.end

    @property
    def tokens(self) -> list[Token]:
        return self.match.tagged.tokens[self.start : self.end]

    @property
    def text(self) -> str:
        """As it was typed."""
        tokens = self.tokens
        return self.match.text[tokens[0].start : tokens[-1].end] if tokens else ""

    def before(self, at: int) -> "Stretch":
        return Stretch(self.match, self.start, at)

    def after(self, at: int) -> "Stretch":
        return Stretch(self.match, at, self.end)

    def each(self, terminal: str) -> Iterator[Found]:
        """In order, and at each place the longest first."""
        for at in range(self.start, self.end):
            for end, terminals in reversed(self.match.tagged.terminals.get(at, ())):
                if terminal in terminals and end <= self.end:
                    yield Found(at, end, terminals[terminal])

    def find(self, terminal: str) -> Found | None:
        return next(self.each(terminal), None)

    def opening(self, terminal: str) -> Found | None:
        found = self.find(terminal)
        return found if found and found.start == self.start else None

    def trimmed(self) -> "Stretch":
        """Without the marks and articles at its ends."""
        tagged = self.match.tagged
        telling = [
            at
            for at, token in enumerate(self.tokens, self.start)
            if token.type in ("WORD", "NUMBER", "DICE", "SIGN") and token.word not in tagged.words.unspoken
        ]
        return Stretch(self.match, telling[0], telling[-1] + 1) if telling else self.before(self.start)


def whole_message(match: Match) -> Stretch:
    return Stretch(match, 0, len(match.tagged.tokens))


def free_text(match: Match) -> Stretch:
    """The form's TEXT, which may be missing."""
    part = match.find("TEXT")
    inside = [at for at, token in enumerate(match.tagged.tokens) if part and part.start <= token.start < part.end]
    return Stretch(match, inside[0], inside[-1] + 1) if inside else Stretch(match, 0, 0)
