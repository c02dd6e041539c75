"""Looks inside a message, or the free text of a form, token by token."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from assistant.language.forms import Match
from assistant.language.phrase import Phrase
from assistant.language.scanner import Token
from assistant.language.tagger import Tagged


class Found(Struct, frozen=True):
    """A terminal, from the index of its first token to just past its last."""

    start: int
    end: int
    value: Any


class Stretch(Struct, frozen=True):
    """Some of a message's tokens, by their indexes."""

    tagged: Tagged
    start: int
    end: int

    def __bool__(self) -> bool:
        return self.start < self.end

    @property
    def tokens(self) -> list[Token]:
        return self.tagged.tokens[self.start : self.end]

    @property
    def text(self) -> str:
        """As it was typed."""
        tokens = self.tokens
        return self.tagged.text[tokens[0].start : tokens[-1].end] if tokens else ""

    def before(self, at: int) -> "Stretch":
        return Stretch(self.tagged, self.start, at)

    def after(self, at: int) -> "Stretch":
        return Stretch(self.tagged, at, self.end)

    def of(self, found: Found) -> "Stretch":
        return Stretch(self.tagged, found.start, found.end)

    def chunks(self, phrase: Phrase) -> list[Token]:
        """Those that it touches."""
        tokens = self.tokens
        return [each for each in phrase.chunks if tokens and each.end > tokens[0].start and each.start < tokens[-1].end]

    def rest(self) -> str:
        """From its start to the very end of the message, exactly as typed."""
        start = self.tagged.tokens[self.start - 1].end if self.start else 0
        return self.tagged.text[start:].strip().lstrip(":,").strip()

    def each(self, terminal: str) -> Iterator[Found]:
        """In order, and at each place the longest first."""
        for at in range(self.start, self.end):
            for end, terminals in reversed(self.tagged.terminals.get(at, ())):
                if terminal in terminals and end <= self.end:
                    yield Found(at, end, terminals[terminal])

    def find(self, terminal: str) -> Found | None:
        return next(self.each(terminal), None)

    def opening(self, terminal: str) -> Found | None:
        for end, terminals in reversed(self.tagged.terminals.get(self.start, ())):
            if terminal in terminals and end <= self.end:
                return Found(self.start, end, terminals[terminal])
        return None

    def trimmed(self) -> "Stretch":
        """Without the marks and articles at its ends."""
        tagged = self.tagged
        telling = [
            at
            for at, token in enumerate(self.tokens, self.start)
            if token.type in ("WORD", "NUMBER", "DICE", "SIGN") and token.word not in tagged.words.unspoken
        ]
        return Stretch(self.tagged, telling[0], telling[-1] + 1) if telling else self.before(self.start)


def whole_text(tagged: Tagged) -> Stretch:
    return Stretch(tagged, 0, len(tagged.tokens))


def free_text(match: Match) -> Stretch:
    """The form's TEXT, which may be missing."""
    part = match.find("TEXT")
    inside = [at for at, token in enumerate(match.tagged.tokens) if part and part.start <= token.start < part.end]
    return Stretch(match.tagged, inside[0], inside[-1] + 1) if inside else Stretch(match.tagged, 0, 0)
