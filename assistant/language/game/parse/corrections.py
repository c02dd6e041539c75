"""Applies the corrections that people make as they speak: "dodici, anzi no, quattordici"."""

from assistant.language.game.doubt import Doubt
from assistant.language.game.phrase import BREAKS, Phrase, label_of
from assistant.language.game.read.levels import LOWEST_USUAL_LEVEL, counts_things
from assistant.language.scanner import Token
from assistant.model.intent import Unclear

CUES = ("correction", "hesitation", "waived")
_VALUES = ("NUMBER", "MEASURE", "MODIFIER", "DICE", "FACTOR")
_LARGEST_MODIFIER = 10
_MOST_WORDS_BETWEEN = 2


def corrected(phrase: Phrase) -> list[Token]:
    """The chunks without what was taken back. A correction that cannot be applied is asked about."""
    _drop_retracted_cues(phrase)
    dropped: set[Token] = set()
    kept: list[Token] = []
    said = None
    for chunk in [chunk for chunk in phrase.chunks if chunk.type in _VALUES]:
        if kept and said and _corrects(phrase, said, chunk):
            dropped.update(_replace(phrase, kept, said, chunk))
            _drop_denials(phrase, said.end, chunk.start)
        elif kept and chunk.type == kept[-1].type == "NUMBER" and _is_denied(phrase, said, chunk):
            dropped.update((phrase.before(chunk), chunk))
        else:
            kept.append(chunk)
        said = chunk
    return [chunk for chunk in phrase.chunks if chunk not in dropped]


def _corrects(phrase: Phrase, first: Token, second: Token) -> bool:
    """A plain "anzi" may have a few words around it; a mere "no" or "scusa" only joins two values of a kind."""
    others = [
        chunk
        for chunk in phrase.between(first, second)
        if chunk.type not in BREAKS
        and chunk is not second.label
        and not phrase.marks(chunk, "correction", "hesitation")
    ]
    if phrase.has_between(first.end, second.start, "correction"):
        return len(others) <= _MOST_WORDS_BETWEEN
    unsure = phrase.has_between(first.end, second.start, "hesitation")
    adds = any(chunk.type == "AND" for chunk in phrase.between(first, second))
    counts = (
        second.type == "NUMBER"
        and second.value < LOWEST_USUAL_LEVEL
        and not second.label
        and counts_things(phrase, second)
    )
    joins = all(chunk.type in ("PREP", "LINK") for chunk in others) and _are_alike(first, second)
    return unsure and joins and not adds and not counts


def _are_alike(first: Token, second: Token) -> bool:
    same_name = second.label is None or (first.label is not None and first.label.value == second.label.value)
    if {first.type, second.type} <= {"NUMBER", "MEASURE"}:
        return same_name and label_of(second) in ("", label_of(first))
    return first.type == second.type


def _replace(phrase: Phrase, kept: list[Token], said: Token, right: Token) -> list[Token]:
    """Gives the new value the old one's place, so that it keeps its name. Returns the chunks to drop."""
    wrong = kept[-1]
    if wrong.type == right.type == "FACTOR" and any(factor.at > right.at for factor in phrase.of("FACTOR")):
        restarted = [factor for factor in kept if factor.type == "FACTOR"]
        kept.append(right)
        return restarted
    if _are_alike(wrong, right):
        wrong.type, wrong.word, wrong.value = right.type, right.word, right.value
    elif wrong.type == "MODIFIER" and right.type == "NUMBER" and not right.label and right.value <= _LARGEST_MODIFIER:
        wrong.value = right.value if wrong.value > 0 else -right.value
    elif wrong.type == right.type == "NUMBER":
        kept[-1] = right  # "Furtività 12, anzi Acrobazie 10"
        return [chunk for chunk in (wrong.label, wrong, *phrase.between(said, right.label or right)) if chunk]
    else:
        raise Doubt(Unclear("loose_number", phrase.quote(wrong, right)))
    return phrase.span(said.at + 1, right.at + 1)


def _is_denied(phrase: Phrase, said: Token | None, number: Token) -> bool:
    """The twelve of "eleven, not twelve"."""
    denial = phrase.before(number)
    return phrase.marks(denial, "waived") and phrase.before(denial, ("COMMA", "AND")) is said


def _drop_denials(phrase: Phrase, start: int, end: int) -> None:
    """The "no" of a correction denies nothing that comes after it."""
    if elsewhere := [span for span in phrase.cues.pop("negation", ()) if not start <= span[0] < end]:
        phrase.cues["negation"] = elsewhere


def _drop_retracted_cues(phrase: Phrase) -> None:
    """ "confronto regolare, anzi rapido" is no regular contest."""
    for start, _ in phrase.cues.get("correction", ()):
        for name in [name for name in phrase.cues if name in ("quick", "regular", "high", "long") or ":" in name]:
            spans = phrase.cues[name]
            if not name.startswith("feat:") and any(0 <= start - end <= len(", ") for _, end in spans):
                del phrase.cues[name]
