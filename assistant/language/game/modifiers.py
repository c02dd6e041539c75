"""Gathers a roll's modifiers with their reasons, and the circumstances that came with no number."""

from collections.abc import Container

from assistant.language.game.doubt import Doubt
from assistant.language.game.levels import whole_number
from assistant.language.game.phrase import Phrase
from assistant.language.scanner import Token
from assistant.model.intent import OverLimit, Unclear
from assistant.model.requests import Modifier
from assistant.rules import limits

_WORDY = frozenset(
    {"WORD", "SKILL", "STAT", "UNIT", "PREP", "OF", "AT", "LINK", "UNDER", "MEASURE", "TARGET", "COUNTER", "LEVEL"}
    | {"CHARACTER", "AGAINST", "MORE"}
)
_CONTENT = frozenset({"WORD", "SKILL", "STAT", "UNIT", "MEASURE", "TARGET", "COUNTER"})
_LONGEST_REASON = 7


def modifier_chunks(phrase: Phrase) -> list[Token]:
    """A signed measure is story ("-5 gradi", "a -2 PF") unless it comes straight after the roll's own numbers."""
    if "MEASURE" not in phrase.types:
        return phrase.of("MODIFIER")
    for measure in phrase.of("MEASURE"):
        sign = measure.label
        if sign and sign.type == "SIGN" and phrase.before(sign).type in ("NUMBER", "MODIFIER", "DICE"):
            if not phrase.has_in_clause(measure, "each"):
                raise Doubt(Unclear("loose_number", phrase.quote(sign, measure)))
    return phrase.of("MODIFIER")


def read_modifiers(phrase: Phrase, taken: Container[int]) -> tuple[tuple[Modifier, ...], tuple[str, ...]]:
    """The modifiers and the notes. `taken` holds the places of chunks that already have a role."""
    chunks = [chunk for chunk in modifier_chunks(phrase) if chunk.at not in taken]
    if len(chunks) > limits.MODIFIERS:
        raise Doubt(OverLimit("modifiers"))
    _refuse_unvalued(phrase, chunks)
    used: set[int] = set()
    modifiers = []
    reasons_lead = bool(chunks) and not _explains(phrase, _words_beside(phrase, chunks[-1], taken, used, forward=True))
    for chunk in chunks:
        if phrase.has("each") and _is_per_thing(phrase, chunk):
            raise Doubt(Unclear("loose_number", phrase.quote(chunk, phrase.clause_of(chunk)[-1])))
        after = _words_beside(phrase, chunk, taken, used, forward=True)
        before = _words_beside(phrase, chunk, taken, used, forward=False)
        reason = before if before and (reasons_lead or not after) else after
        used.update([word.at for word in reason])
        modifiers.append(Modifier(whole_number(phrase, chunk), _quoted(phrase, reason)))
    return tuple(modifiers), _notes(phrase, taken, used)


def _refuse_unvalued(phrase: Phrase, modifiers: list[Token]) -> None:
    """ "con un malus" needs its number; "senza malus" and "aggiungo che..." do not."""
    if modifiers or "BONUS" not in phrase.types:
        return
    for bonus in phrase.of("BONUS"):
        named = phrase.marks(bonus, "modifier_noun") and not phrase.has_in_clause(bonus, "negation", "advantage")
        if named:
            raise Doubt(Unclear("modifier_value", phrase.quote(bonus)))


def _is_per_thing(phrase: Phrase, modifier: Token) -> bool:
    following = phrase.span(modifier.at + 1, modifier.at + 3)
    near = bool(following) and phrase.has_between(modifier.end, following[-1].end, "each")
    return near and following[-1].clause == modifier.clause


def _explains(phrase: Phrase, words: list[Token]) -> bool:
    """ "per il buio" explains a modifier; "per aprire la porta" is what the roll is for."""
    if not words:
        return False
    if words[0].type == "PREP" and words[0].value == "for" and len(words) > 1:
        return not (phrase.marks(words[0], "purpose") or words[1].word.endswith(phrase.words.infinitive_endings))
    return True


def _words_beside(
    phrase: Phrase, chunk: Token, taken: Container[int], used: Container[int], *, forward: bool
) -> list[Token]:
    step = phrase.after if forward else phrase.before
    words: list[Token] = []
    current = step(chunk)
    # One mark may part a modifier from its reason: "-2 (buio)", "-1 perché piove", "buio: -3".
    if current.type in (("OPEN", "BUT") if forward else ("COLON", "OPEN", "BUT")):
        current = step(current)
    while current.type in _WORDY and current.at not in taken and current.at not in used:
        words.append(current)
        current = step(current)
    if not forward:
        words.reverse()
    return _trimmed(words) if len(words) <= _LONGEST_REASON or forward else []


def _trimmed(words: list[Token]) -> list[Token]:
    first, last = 0, len(words)
    while last and words[last - 1].type not in _CONTENT:
        last -= 1
    while first < last and (words[first].type == "LINK" or words[first].value == "with"):
        first += 1
    return words[first:last]


def _quoted(phrase: Phrase, words: list[Token]) -> str:
    return phrase.quote(words[0], words[-1]) if words else ""


def _notes(phrase: Phrase, taken: Container[int], used: Container[int]) -> tuple[str, ...]:
    """What is said of the roll, after its name and in its sentence: a table's conditions are looked for there."""
    notes = []
    words: list[Token] = []
    begun = False
    for chunk in phrase.chunks:
        if chunk.at in taken:
            begun = True
        free = begun and chunk.type in _WORDY and chunk.at not in taken and chunk.at not in used
        if free and not phrase.marks(chunk, "secret", "secretly", "everyone", "advantage", "disadvantage"):
            words.append(chunk)
            continue
        if words:
            notes.append(_trimmed(words))
            words = []
        if begun and chunk.type == "STOP" and chunk.word != "\n":
            break
    notes.append(_trimmed(words))
    kept = [note for note in notes if 0 < len(note) <= _LONGEST_REASON]
    # "non al buio" must not switch on the condition that it names.
    return tuple([_quoted(phrase, n) for n in kept if not phrase.has_between(n[0].start, n[-1].end, "negation")][:3])
