"""A parsed message, or a stretch of one, as the frames see it."""

from collections.abc import Callable, Container, Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from assistant.language.doubt import Doubt
from assistant.language.scanner import Token
from assistant.language.tagger import Cues, Tagged
from assistant.limits import NAME_CHARACTERS
from assistant.model.intent import Unclear
from assistant.model.names import fold

Found = TypeVar("Found")

EDGE = Token("EDGE", "", 0, 0, clause=-1)
"""What lies before the first chunk and after the last."""
BREAKS = frozenset({"COMMA", "STOP", "COLON", "BUT", "AND", "THEN", "OPEN", "CLOSE", "QUOTE", "SYMBOL"})
JOINTS = ("STOP", "THEN", "AND", "COMMA")
"""Where one request may end and another begin, the likeliest first."""
LINKS = frozenset({"LINK", "AT", "OF", "COLON", "OPEN", "QUOTE"})


class Phrase:
    """A row of chunks, and the character spans of each cue that occurs among them."""

    def __init__(self, tagged: Tagged, chunks: list[Token], cues: Cues, addressed: bool, command: str) -> None:
        self.tagged = tagged
        self.text, self.words, self.context = tagged.text, tagged.words, tagged.context
        self.chunks = chunks
        self.cues = cues
        self.addressed = addressed
        self.command = command
        """The English name of the command whose arguments these are, if any."""
        self._offset = chunks[0].at if chunks else 0
        self.found: dict[object, Any] = {}
        """See `found_once`."""
        self._by_type: dict[str, list[Token]] = {}
        for chunk in chunks:
            self._by_type.setdefault(chunk.type, []).append(chunk)

    def part(self, chunks: list[Token]) -> "Phrase":
        """The phrase that these consecutive chunks make alone."""
        start, end = (self.before(chunks[0]).end, chunks[-1].end) if chunks else (0, 0)
        inside = {name: [s for s in spans if s[1] > start and s[0] < end] for name, spans in self.cues.items()}
        cues = {name: spans for name, spans in inside.items() if spans}
        return Phrase(self.tagged, chunks, cues, self.addressed, self.command)

    def retyped(self, chunk: Token, kind: str, value: Any = None) -> "Phrase":
        """A copy in which one chunk has another type."""
        other = replace(chunk, type=kind, value=chunk.value if value is None else value)
        chunks = [other if each.at == chunk.at else each for each in self.chunks]
        return Phrase(self.tagged, chunks, self.cues, self.addressed, self.command)

    # What it holds

    def of(self, kind: str) -> list[Token]:
        return self._by_type.get(kind) or []

    def holds(self, *kinds: str) -> bool:
        return not self._by_type.keys().isdisjoint(kinds)

    def measures(self, dimension: str) -> list[Token]:
        return [measure for measure in self.of("MEASURE") if measure.value[0] == dimension]

    @property
    def asks(self) -> bool:
        """It has a question word or a question mark."""
        return "asking" in self.cues or any("?" in stop.word for stop in self.of("STOP"))

    # Cues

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
        spans = self.cues
        for cue in cues:
            if cue in spans:
                for first, last in spans[cue]:
                    if last > chunk.start and first < chunk.end:
                        return True
        return False

    def is_quoted(self, chunk: Token) -> bool:
        return chunk.type == "QUOTE" or sum(quote.at < chunk.at for quote in self.of("QUOTE")) % 2 == 1

    def opens_with(self, cue: str) -> bool:
        """In its first clause, and not as a command's argument."""
        return not self.command and self.has(cue) and self.has_in_clause(self.chunks[0], cue)

    def has_in_clause(self, chunk: Token, *cues: str) -> bool:
        return self.has(*cues) and self.has_between(*self.clause_range(chunk), *cues)

    def first_marked(self, *cues: str) -> Token:
        return next((chunk for chunk in self.chunks if self.marks(chunk, *cues)), EDGE)

    def marked(self, *cues: str) -> list[Token]:
        if self.cues.keys().isdisjoint(cues):
            return []
        spans = [span for cue in cues for span in self.cues.get(cue, ())]
        hit = [chunk for chunk in self.chunks for first, last in spans if last > chunk.start and first < chunk.end]
        return list(dict.fromkeys(hit)) if hit[1:] else hit

    def choice(self, family: str) -> str | None:
        """The member of a family of cues that the longest entry names: "foresta fitta" over "foresta"."""
        named = [
            (end - start, -start, cue)
            for cue, spans in self.cues.items()
            if cue.startswith(f"{family}:")
            for start, end in spans
        ]
        return max(named)[2].partition(":")[2] if named else None

    # Moving about

    def before(self, chunk: Token, skipping: Container[str] = ()) -> Token:
        at = chunk.at - self._offset - 1
        if at >= len(self.chunks):
            at = len(self.chunks) - 1
        while at >= 0 and self.chunks[at].type in skipping:
            at -= 1
        return self.chunks[at] if at >= 0 else EDGE

    def after(self, chunk: Token, skipping: Container[str] = ()) -> Token:
        at = len(self.chunks) if chunk is EDGE else chunk.at - self._offset + 1 if chunk.at >= self._offset else 0
        while at < len(self.chunks) and self.chunks[at].type in skipping:
            at += 1
        return self.chunks[at] if at < len(self.chunks) else EDGE

    def span(self, first: int, last: int | None = None) -> list[Token]:
        """The chunks from place `first` up to, but not including, `last`."""
        return self.chunks[max(first - self._offset, 0) : None if last is None else max(last - self._offset, 0)]

    def between(self, first: Token, second: Token) -> list[Token]:
        return self.span(first.at + 1, second.at)

    def clause_of(self, chunk: Token) -> list[Token]:
        first = last = chunk.at - self._offset
        while first and self.chunks[first - 1].clause == chunk.clause:
            first -= 1
        while last + 1 < len(self.chunks) and self.chunks[last + 1].clause == chunk.clause:
            last += 1
        return self.chunks[first : last + 1]

    def clause_range(self, chunk: Token) -> tuple[int, int]:
        """In characters, with any fillers that opened the clause."""
        clause = self.clause_of(chunk)
        return self.before(clause[0]).end, clause[-1].end

    def sentence_of(self, chunk: Token) -> "Phrase":
        """With the mark that ends it."""
        stops = self.of("STOP")
        first = max((stop.at + 1 for stop in stops if stop.at < chunk.at), default=0)
        last = min((stop.at + 1 for stop in stops if stop.at >= chunk.at), default=None)
        return self.part(self.span(first, last)) if stops else self

    def is_questioned(self, chunk: Token) -> bool:
        """Whether its sentence ends in a question mark."""
        return "?" in next((stop.word for stop in self.of("STOP") if stop.at >= chunk.at), "")

    def is_stated(self, chunk: Token) -> bool:
        """Neither asked about, nor denied or supposed by what comes before it in its clause."""
        start, _ = self.clause_range(chunk)
        is_unreal = self.has_between(start, chunk.start, "negation", "supposing", "conditional", "refusing")
        return not (is_unreal or self.is_questioned(chunk))

    # The player's own spelling

    def is_capitalised(self, chunk: Token) -> bool:
        return self.text[chunk.start].isupper() and not self.text.isupper()

    def is_mended(self, chunk: Token) -> bool:
        return not fold(self.quote(chunk)).startswith(chunk.word)

    def quote(self, *chunks: Token) -> str:
        """From the first chunk to the last, on one line and of a length fit to show."""
        if not chunks:
            return ""
        words = " ".join(self.text[chunks[0].start : chunks[-1].end].split())
        if len(words) > NAME_CHARACTERS:
            return words[: NAME_CHARACTERS - 1].rsplit(" ", 1)[0] + "…"
        return words

    def quote_around(self, chunk: Token) -> str:
        """A chunk with its neighbours in the clause, to show where a doubt lies."""
        return self.quote(*[other for other in self.span(chunk.at - 1, chunk.at + 2) if other.clause == chunk.clause])


def found_once(find: Callable[[Phrase], Found]) -> Callable[[Phrase], Found]:
    """For what many frames look for. The value is shared, and must not be changed."""

    def once(phrase: Phrase) -> Found:
        if find not in phrase.found:
            phrase.found[find] = find(phrase)
        found: Found = phrase.found[find]
        return found

    return once


def label_of(number: Token) -> str:
    """The type of the word that the grammar tied a number to, if any."""
    return number.label.type if number.label else ""


def is_firm(verb: Token) -> bool:
    """A roll verb that means little else ("tiro"), unlike a weak one ("provo")."""
    return verb.type == "ROLL" and verb.value != "weak"


def doubt_about(phrase: Phrase, problem: Any, piece: Token, answers: Iterable[object] = (), keep: str = "") -> Doubt:
    """A question whose answer takes the place of a chunk, with `keep` after it."""
    command = f"/{phrase.command} " if phrase.command else ""
    around = (command + phrase.text[: piece.start], keep + phrase.text[piece.end :])
    part = phrase.quote_around(piece) if problem == "loose_number" else phrase.quote(piece)
    return Doubt(Unclear(problem, part, around, tuple(map(str, answers))))


def either_sign(value: float) -> tuple[str, ...]:
    return f"+{abs(value):g}", f"-{abs(value):g}", "0"
