"""A parsed message, or a stretch of one, as the readers see it."""

from collections.abc import Container
from typing import TypeAlias

from assistant.language.game.lexicons import Vocabulary
from assistant.language.scanner import Token
from assistant.model.context import Context
from assistant.rules import limits

Cues: TypeAlias = dict[str, list[tuple[int, int]]]

EDGE = Token("EDGE", "", 0, 0, clause=-1)
BREAKS = frozenset({"COMMA", "STOP", "COLON", "BUT", "AND", "THEN", "OPEN", "CLOSE", "QUOTE", "SYMBOL"})
LINKS = frozenset({"LINK", "AT", "OF", "COLON", "OPEN", "QUOTE"})


class Phrase:
    """`cues` gives the character spans of each cue that occurs in it."""

    __slots__ = ("addressed", "chunks", "context", "cues", "text", "types", "words")

    def __init__(
        self, text: str, chunks: list[Token], cues: Cues, words: Vocabulary, addressed: bool, context: Context
    ) -> None:
        self.text = text
        self.chunks = chunks
        self.cues = cues
        self.words = words
        self.addressed = addressed
        self.context = context
        self.types = {chunk.type for chunk in chunks}

    def part(self, chunks: list[Token]) -> "Phrase":
        """The phrase that these consecutive chunks make alone."""
        if len(chunks) == len(self.chunks):
            return self
        start, end = (self.before(chunks[0]).end, chunks[-1].end) if chunks else (0, 0)
        inside = {name: [s for s in spans if s[1] > start and s[0] < end] for name, spans in self.cues.items()}
        cues = {name: spans for name, spans in inside.items() if spans}
        return Phrase(self.text, chunks, cues, self.words, self.addressed, self.context)

    def of(self, kind: str) -> list[Token]:
        return [chunk for chunk in self.chunks if chunk.type == kind] if kind in self.types else []

    def has(self, *cues: str) -> bool:
        return not self.cues.keys().isdisjoint(cues)

    def has_between(self, start: int, end: int, *cues: str) -> bool:
        """Whether one of the cues touches that range of characters."""
        for cue in cues:
            for first, last in self.cues.get(cue, ()):
                if last > start and first < end:
                    return True
        return False

    def marks(self, chunk: Token, *cues: str) -> bool:
        return self.has_between(chunk.start, chunk.end, *cues)

    def has_in_clause(self, chunk: Token, *cues: str) -> bool:
        if not self.has(*cues):
            return False
        clause = self.clause_of(chunk)
        return self.has_between(self.before(clause[0]).end, clause[-1].end, *cues)

    def choice(self, family: str) -> str | None:
        """The member of a family of cues that the longest entry names."""
        named = [
            (end - start, -start, cue)
            for cue, spans in self.cues.items()
            if cue.startswith(f"{family}:")
            for start, end in spans
        ]
        return max(named)[2].partition(":")[2] if named else None

    def before(self, chunk: Token, skipping: Container[str] = ()) -> Token:
        at = chunk.at - self.chunks[0].at - 1
        while at >= 0 and self.chunks[at].type in skipping:
            at -= 1
        return self.chunks[at] if 0 <= at < len(self.chunks) else EDGE

    def after(self, chunk: Token, skipping: Container[str] = ()) -> Token:
        at = chunk.at - self.chunks[0].at + 1
        while at < len(self.chunks) and self.chunks[at].type in skipping:
            at += 1
        return self.chunks[at] if at < len(self.chunks) else EDGE

    def span(self, first: int, last: int) -> list[Token]:
        """The chunks from place `first` up to, but not including, `last`."""
        offset = self.chunks[0].at
        return self.chunks[max(first - offset, 0) : max(last - offset, 0)]

    def clause_of(self, chunk: Token) -> list[Token]:
        first = last = chunk
        while (previous := self.before(first)).clause == chunk.clause:
            first = previous
        while (following := self.after(last)).clause == chunk.clause:
            last = following
        return self.span(first.at, last.at + 1)

    def quote(self, first: Token, last: Token | None = None) -> str:
        """The player's own spelling, on one line and of a length fit to show."""
        words = " ".join(self.text[first.start : (last or first).end].split())
        if len(words) > limits.NAME_CHARACTERS:
            return words[: limits.NAME_CHARACTERS - 1].rpartition(" ")[0] + "…"
        return words

    def quote_around(self, chunk: Token) -> str:
        """A chunk with its neighbours in the clause, to show where a doubt lies."""
        near = [other for other in self.span(chunk.at - 1, chunk.at + 2) if other.clause == chunk.clause]
        return self.quote(near[0], near[-1])

    def is_questioned(self, chunk: Token) -> bool:
        """Whether its sentence ends in a question mark."""
        if "STOP" not in self.types:
            return False
        stop = next((later for later in self.span(chunk.at, self.chunks[-1].at + 1) if later.type == "STOP"), EDGE)
        return "?" in stop.word
