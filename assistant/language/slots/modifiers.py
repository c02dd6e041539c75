"""Gathers a roll's modifiers with their reasons, and the circumstances that came with no number."""

import re
from collections.abc import Set

from msgspec.structs import replace

from assistant.language.doubt import Doubt
from assistant.language.phrase import Phrase, doubt_about, label_of
from assistant.language.scanner import Token
from assistant.language.slots.levels import whole_number
from assistant.limits import MODIFIERS
from assistant.model.intent import OverLimit, Unclear
from assistant.model.names import fold
from assistant.model.requests import Modifier
from assistant.rules.terms import Edge

_CONTENT = frozenset({"WORD", "SKILL", "STAT", "UNIT", "MEASURE", "TARGET", "COUNTER"})
_WORDY = _CONTENT | {"PREP", "OF", "AT", "LINK", "UNDER", "LEVEL", "CHARACTER", "AGAINST", "MORE"}
_NUMBERS = ("NUMBER", "MODIFIER", "DICE")
_LIST_MARKS = ("COMMA", "AND")
_HOW_IT_IS_ROLLED = ("secretly", "everyone", "hushed")
_NO_NOTE = ("secret", "secretly", "everyone", "advantage", "disadvantage")
_ELIDED = re.compile(r"['’]\w+")
_LONGEST_REASON = 7
_MOST_NOTES = 3
_EDGES: tuple[Edge, ...] = ("advantage", "disadvantage")


def read_modifiers(phrase: Phrase, taken: Set[Token]) -> tuple[tuple[Modifier, ...], tuple[str, ...]]:
    """The modifiers and the notes. `taken` holds the chunks that already have a role."""
    chunks = [chunk for chunk in phrase.of("MODIFIER") if chunk not in taken]
    refuse_doubtful_modifiers(phrase, chunks, taken)
    used = set(taken)
    modifiers = []
    # People put all their reasons on one side, and the last modifier shows which: "buio -2 ferita -1".
    reasons_follow = bool(chunks) and _explains(phrase, _words_beside(phrase, chunks[-1], used, forward=True))
    for chunk in chunks:
        reason = _words_beside(phrase, chunk, used, forward=reasons_follow)
        reason = reason or _words_beside(phrase, chunk, used, forward=not reasons_follow)
        used.update(reason)
        modifiers.append(Modifier(whole_number(phrase, chunk), _reason(phrase, chunk, reason)))
    return tuple(modifiers), _notes(phrase, taken, used)


def _reason(phrase: Phrase, modifier: Token, words: list[Token]) -> str:
    """Words that say who rolls, or how, explain nothing; "che mi ha dato Marco" does only as a whole."""
    while words and (phrase.marks(words[-1], "hedge") or (words[-1].type == "LINK" and phrase.has("hedge"))):
        words = words[:-1]  # "for the rain I guess"
    is_an_aside = bool(words) and phrase.marks(words[0], "supposing") and not phrase.has("condition")
    if is_an_aside and modifier.value < 0:
        return ""  # "-2 when you're up". A bonus keeps its words, by which it adds to a d20 sheet's own.
    if all(word.type not in _CONTENT or phrase.marks(word, *_HOW_IT_IS_ROLLED) for word in words):
        return ""
    if words[0].at > modifier.at and phrase.has_between(words[0].start, words[-1].end, "granted"):
        giver = phrase.after(words[-1], ("PREP",))
        last = giver if giver.type == "CHARACTER" else words[-1]
        return phrase.quote(replace(last, start=modifier.end)).lstrip("( ")
    return _quoted(phrase, words)


def _quoted(phrase: Phrase, words: list[Token]) -> str:
    """A word that was cut at its apostrophe is given whole: "cos'è"."""
    rest = _ELIDED.match(phrase.text, words[-1].end)
    return phrase.quote(words[0], replace(words[-1], end=rest.end()) if rest else words[-1])


def refuse_doubtful_modifiers(phrase: Phrase, modifiers: list[Token], taken: Set[Token] = frozenset()) -> None:
    if len(modifiers) > MODIFIERS:
        raise Doubt(OverLimit("modifiers"))
    for measure in phrase.of("MEASURE"):
        # "-5 gradi" is story, but straight after the roll's own numbers "-2 PF" may be a penalty with its reason.
        sign = phrase.before(measure)
        listed = "MODIFIER" in (phrase.before(sign, _LIST_MARKS).type, phrase.after(measure, _LIST_MARKS).type)
        if label_of(measure) == "SIGN" and measure not in taken and (listed or phrase.before(sign).type in _NUMBERS):
            raise Doubt(Unclear("loose_number", phrase.quote(sign, measure)))
    for bonus in () if modifiers else phrase.of("BONUS"):
        # "con un malus" needs its number; "senza malus" and "aggiungo che..." do not.
        if phrase.marks(bonus, "modifier_noun") and not phrase.has_in_clause(
            bonus, "negation", "advantage", "condition"
        ):
            raise doubt_about(phrase, "modifier_value", bonus, (f"{bonus.value * n:+}" for n in range(1, 6)))
    for modifier in modifiers if phrase.has("each") else ():
        # "-1 per ogni ferita" is as large as the player knows it to be.
        following = [
            chunk for chunk in phrase.span(modifier.at + 1, modifier.at + 3) if chunk.clause == modifier.clause
        ]
        if (
            len(following) > 1
            and phrase.has_between(modifier.end, following[-1].end, "each")
            and following[-1].type == "WORD"
            and not phrase.marks(following[-1], "partitive", "everyone")
        ):
            raise Doubt(Unclear("loose_number", phrase.quote(modifier, phrase.clause_of(modifier)[-1])))


def _explains(phrase: Phrase, words: list[Token]) -> bool:
    """ "per il buio" explains a modifier; "per aprire la porta" is what the roll is for."""
    if len(words) > 1 and words[0].type == "PREP" and words[0].value == "for":
        return not (phrase.marks(words[0], "purpose") or words[1].word.endswith(phrase.words.infinitive_endings))
    return bool(words)


def _words_beside(phrase: Phrase, chunk: Token, used: Set[Token], *, forward: bool) -> list[Token]:
    step = phrase.after if forward else phrase.before
    words: list[Token] = []
    current = step(chunk)
    # One mark may part a modifier from its reason: "-2 (buio)", "-1 perché piove", "buio: -3".
    if current.type in ("OPEN", "BUT") or (current.type == "COLON" and not forward):
        current = step(current)
    while current.type in _WORDY and current not in used:
        words.append(current)
        current = step(current)
    if forward or not words:
        return _trimmed(words)
    return _trimmed(words[::-1]) if len(words) <= _LONGEST_REASON else []


def _trimmed(words: list[Token]) -> list[Token]:
    first, last = 0, len(words)
    while last and words[last - 1].type not in _CONTENT:
        last -= 1
    while first < last and (words[first].type == "LINK" or words[first].value == "with"):
        first += 1
    return words[first:last]


def _notes(phrase: Phrase, taken: Set[Token], used: Set[Token]) -> tuple[str, ...]:
    """What is said of the roll, after its name and in its sentence: a table's conditions are looked for there."""
    runs: list[list[Token]] = [[]]
    named = [chunk.at for chunk in taken if chunk.type != "CHARACTER"] or [chunk.at for chunk in taken]
    for chunk in phrase.span(min(named, default=phrase.chunks[-1].at + 1)):
        if chunk.type in _WORDY and chunk not in used:
            runs[-1].append(chunk)
        elif chunk.type == "STOP" and chunk.word != "\n":
            break
        elif runs[-1]:
            runs.append([])
    notes = [note for note in map(_trimmed, runs) if 0 < len(note) <= _LONGEST_REASON and _is_a_note(phrase, note)]
    # "non al buio" must not switch on the condition that it names.
    affirmed = [note for note in notes if not phrase.has_between(note[0].start, note[-1].end, "negation")]
    said = [_quoted(phrase, note) for note in affirmed[:_MOST_NOTES]]
    # A condition counts wherever it is named, unless it is the reason of a modifier or part of the roll's name.
    quoted = " ".join([*said, *(phrase.quote(chunk) for chunk in used)]) if phrase.has("condition") else ""
    return (*said, *(name for name in conditions_in(phrase) if name not in quoted))


def _is_a_note(phrase: Phrase, words: list[Token]) -> bool:
    """A circumstance or a purpose ("al buio", "per aprire la porta"), or a condition that the table knows."""
    if all(word.type not in _CONTENT or phrase.marks(word, *_NO_NOTE) for word in words):
        return False
    if (
        words[0].type in ("PREP", "UNDER")
        or phrase.before(words[0]).value == "with"
        or phrase.marks(words[0], "placing")
    ):
        return not phrase.has_between(words[0].start, words[-1].end, "courtesy", "me", "hushed")
    return names_a_condition(phrase, phrase.quote(*words))


def names_a_condition(phrase: Phrase, words: str) -> bool:
    return any(f" {condition} " in f" {fold(words)} " for condition in phrase.context.conditions)


def conditions_in(phrase: Phrase) -> tuple[str, ...]:
    """The table's conditions that the message names and does not deny, in its own words."""
    spans = [span for span in phrase.cues.get("condition", ()) if not _is_denied(phrase, span[0])]
    return tuple(phrase.text[start:end] for start, end in spans)


def _is_denied(phrase: Phrase, start: int) -> bool:
    chunk = next((chunk for chunk in phrase.chunks if chunk.end > start), phrase.chunks[-1])
    return phrase.has_between(phrase.clause_range(chunk)[0], start, "negation")


def edge_of(phrase: Phrase) -> Edge | None:
    """Advantage and disadvantage together cancel out."""
    named = [
        edge
        for edge in _EDGES
        if any(not phrase.has_between(start - len(" a "), start, "negation") for start, _ in phrase.cues.get(edge, ()))
    ]
    return named[0] if len(named) == 1 else None
