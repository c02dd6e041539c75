"""A request that stands apart from the talk around it: "back from the school run. rolling its HT"."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from assistant.language.frames import Candidate, Expected
from assistant.language.phrase import Phrase, is_firm
from assistant.language.scanner import Token
from assistant.model.intent import Intent, Unclear, Undo
from assistant.model.requests import Consent

_MOST_SENTENCES = 3
_LONGEST_REMARK = 6
_MAKES_IT_UNREAL = ("supposing", "conditional", "planning", "quoted", "later", "habit", "another_time", "refusing")


class Piece(Struct, frozen=True):
    """What a part of a message means on its own. An exact form has no `candidate`."""

    intent: Intent
    candidate: Candidate | None
    left_over: int


def is_loose(piece: Piece) -> bool:
    """Any word for a turn may seem to pass it, so that takes the very words for it or a name."""
    candidate = piece.candidate
    return candidate is not None and candidate.label == "turns.next" and "names the next" not in candidate.traits


def stands_apart(piece: Piece, text: str, whole: Phrase, expected: Expected) -> bool:
    """What the table expects at that moment, or a roll that is ordered in so many words."""
    if piece.intent.only_looks or isinstance(piece.intent, Unclear) or is_loose(piece):
        return False
    if piece.candidate is None:
        is_of_the_game = whole.holds("CHARACTER", "NUMBER") or whole.has("own_turn_over", "fight", "evening")
        is_brief = len(whole.chunks) <= _LONGEST_REMARK
        return (piece.intent.goes_along and (is_of_the_game or is_brief)) or isinstance(piece.intent, Undo | Consent)
    start = whole.text.rindex(text)
    figures = ("MODIFIER", "MEASURE", "DICE", *["NUMBER"] * whole.addressed)
    if any(each.type in figures and not start <= each.start < start + len(text) for each in whole.chunks):
        return False
    label, used = piece.candidate.label, piece.candidate.used
    is_ordered = any(map(is_firm, used))
    if label.startswith("roll.") and not (is_ordered or piece.left_over):
        return _closes_a_deed(used, text, whole)
    if label.startswith("roll.") and is_ordered and any(each.type == "SKILL" for each in used):
        is_the_foes = whole.has("cast") and whole.has("saving")
        is_advice = whole.has("you") or any(_is_bidding(each, whole) for each in used)
        return not is_the_foes and (whole.context.is_gm or not is_advice)
    tests = [test for opening, test in expected.items() if label.startswith(opening)]
    is_expected = bool(tests) and all(test(piece.candidate, whole) for test in tests if test)
    return is_expected and (not piece.left_over or is_ordered or "is plain" in piece.candidate.traits)


def _closes_a_deed(used: Sequence[Token], text: str, whole: Phrase) -> bool:
    """A skill of the sender's own, straight after what they do with it: "sposto il masso, atletica"."""
    sheet, skills = whole.context.sheet_of(), [each.value for each in used if each.type == "SKILL"]
    is_own = sheet is not None and any(each.key in skills for each in sheet.traits)
    is_last = whole.text.rstrip().endswith(text) and whole.text[: whole.text.rindex(text)].rstrip().endswith(",")
    is_told = not (whole.asks or whole.context.is_gm or whole.has("past", "you", "negation", *_MAKES_IT_UNREAL))
    return is_own and is_last and is_told and whole.has("act") and len(whole.of("SKILL")) == 1


def _is_bidding(chunk: Token, whole: Phrase) -> bool:
    """A player's "tira", unlike "tiro", is said to someone else."""
    verbs = [each for each in whole.of("ROLL") if each.word == chunk.word and whole.marks(each, "command")]
    return any(not whole.has_in_clause(each, "me") for each in verbs)


def pieces(phrase: Phrase) -> Iterator[str]:
    """Its last sentences, and the last clause, unless the rest may quote it, suppose it or take it back."""
    if phrase.has("joking"):
        return
    sentences = _split(phrase.chunks, "STOP")
    for sentence in reversed(sentences[-_MOST_SENTENCES:]) if sentences[1:] else ():
        if not phrase.is_quoted(sentence[0]):
            yield _text(phrase, sentence)
    *lead, last = (_split(sentences[-1], "COMMA") if sentences else []) or [[]]
    if (
        lead
        and not phrase.is_quoted(last[0])
        and not phrase.has_between(lead[0][0].start, last[0].start, *_MAKES_IT_UNREAL)
    ):
        yield _text(phrase, last)


def _split(chunks: list[Token], mark: str) -> list[list[Token]]:
    """Each part keeps the mark that ends it."""
    parts: list[list[Token]] = [[]]
    for chunk in chunks:
        parts[-1].append(chunk)
        if chunk.type == mark:
            parts.append([])
    return [part for part in parts if any(chunk.type != mark for chunk in part)]


def _text(phrase: Phrase, chunks: list[Token]) -> str:
    """With the articles and fillers that open it."""
    end = chunks[-1].end if chunks[-1] is not phrase.chunks[-1] else len(phrase.text)
    return phrase.text[phrase.before(chunks[0]).end : end].strip()
