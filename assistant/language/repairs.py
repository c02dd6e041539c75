"""Sets aside what a message takes back ("dodici, anzi quattordici"), and the signs and dice that it only mentions."""

import re
from itertools import pairwise

from assistant.language.chunks import chunked, joined, with_specializations
from assistant.language.doubt import Doubt
from assistant.language.notation import refuse_too_many_terms
from assistant.language.phrase import BREAKS, Phrase, is_firm, label_of
from assistant.language.scanner import Token
from assistant.language.slots.levels import HIGHEST_USUAL_LEVEL, LOWEST_USUAL_LEVEL, counts_things
from assistant.language.tagger import Tagged
from assistant.model.intent import OverLimit, Unclear
from assistant.rules.expression import Brackets, Dice, Sum
from assistant.rules.limits import LARGEST_NUMBER

CUES = ("correction", "hesitation", "waived")
_VALUES = ("NUMBER", "MEASURE", "MODIFIER", "DICE", "FACTOR")
_NOTATION = re.compile(r"\d*[dD][\d%]*")
_LARGEST_MODIFIER = 10
_MOST_WORDS_BETWEEN = 2
_LOWEST_MODEL_NUMBER = 7
_SHORTEST_SENTENCE = 3
_RANKS = range(1, 24)


def corrected(phrase: Phrase) -> list[Token]:
    """The chunks without what was taken back. A correction that cannot be applied is asked about."""
    _drop_retracted_cues(phrase)
    dropped = _retracted_names(phrase)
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


def _retracted_names(phrase: Phrase) -> set[Token]:
    """ "tiro Chimica, anzi Psicologia", "attacco l'Orco, anzi no, meglio il Lupo"."""
    dropped: set[Token] = set()
    skills = () if phrase.holds("NUMBER") else pairwise(phrase.of("SKILL"))
    for first, second in (*skills, *pairwise(phrase.of("CHARACTER"))):
        between = phrase.between(first, second)
        is_filling = all(each.type in BREAKS or phrase.marks(each, *CUES, "instead") for each in between)
        if is_filling and phrase.has_between(first.end, second.start, "correction"):
            dropped.update((first, *between))
            _drop_denials(phrase, first.end, second.start)
            if first.type == "CHARACTER":
                _drop_cues(phrase, first.start, second.start)
    return dropped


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


def _drop_cues(phrase: Phrase, start: int, end: int) -> None:
    for name, spans in list(phrase.cues.items()):
        phrase.cues[name] = [span for span in spans if not start <= span[0] < end]
        if not phrase.cues[name]:
            del phrase.cues[name]


def _drop_spoken_retries(phrase: Phrase) -> None:
    """A character's "Try again, Gib." asks for no more rolls."""
    quotes = phrase.of("QUOTE") if phrase.has("retry") else []
    spoken = [(first.start, last.end) for first, last in zip(quotes[::2], quotes[1::2], strict=False)]
    if spoken and all(any(start < at < end for start, end in spoken) for at, _ in phrase.cues["retry"]):
        del phrase.cues["retry"]


def _drop_retracted_cues(phrase: Phrase) -> None:
    """ "confronto regolare, anzi rapido" is no regular contest."""
    for start, _ in phrase.cues.get("correction", ()):
        for name in [name for name in phrase.cues if name in ("quick", "regular", "high", "long") or ":" in name]:
            spans = phrase.cues[name]
            if not name.startswith(("feat:", "pool:", "carry:")) and any(
                0 <= start - end <= len(", ") for _, end in spans
            ):
                del phrase.cues[name]


def without_idle_modifiers(phrase: Phrase) -> Phrase:
    for modifier in phrase.of("MODIFIER"):
        if any(is_idle(phrase, modifier) for is_idle in _IDLE):
            phrase = phrase.retyped(modifier, "SYMBOL")
        elif _may_be_a_dash(phrase, modifier):
            phrase = phrase.retyped(modifier, "UNSIGNED")
    return phrase


def _is_waived(phrase: Phrase, modifier: Token) -> bool:
    """ "senza il -2", "non -2 ma -3"."""
    return phrase.has("waived") and phrase.marks(phrase.before(modifier, ("AT",)), "waived")


def _is_their_total(phrase: Phrase, modifier: Token) -> bool:
    """ "-3 torso, -2 shock, totale -5"."""
    if not phrase.has("total"):
        return False
    others = [other.value for other in phrase.of("MODIFIER") if other is not modifier]
    beside = (phrase.before(modifier, ("COLON", "LINK", "OF")), phrase.after(modifier, ("OF",)))
    return len(others) > 1 and sum(others) == modifier.value and any(phrase.marks(word, "total") for word in beside)


def _is_a_model_number(phrase: Phrase, modifier: Token) -> bool:
    """The 47 of "Guns 13 with the AK-47". With no other level, "Katana-15" gives one."""
    if modifier.value > -_LOWEST_MODEL_NUMBER or not phrase.holds("NUMBER", "DICE"):
        return False
    name = phrase.before(modifier)
    attached = name.end == modifier.start and name.type in ("WORD", "UNIT", "TIMES", "PREP")
    return attached and phrase.text[name.start].isupper() and not phrase.marks(name, "circumstance")


def _is_a_temperature(phrase: Phrase, modifier: Token) -> bool:
    """ "-5 gradi" is the weather, but a d20 player's "+5 gradi" are ranks."""
    return phrase.has("degrees") and phrase.marks(phrase.after(modifier), "degrees") and modifier.value not in _RANKS


def _is_a_range(phrase: Phrase, modifier: Token) -> bool:
    """ "1981-83"."""
    first = phrase.before(modifier)
    return (
        first.type == "NUMBER" and first.end == modifier.start and first.value > HIGHEST_USUAL_LEVEL < -modifier.value
    )


_IDLE = (_is_a_range, _is_waived, _is_their_total, _is_a_model_number, _is_a_temperature)


def _may_be_a_dash(phrase: Phrase, modifier: Token) -> bool:
    """ "Furtività 12 — 3 guardie mi guardano"."""
    if not phrase.text.startswith("— ", modifier.start):
        return False
    clause = [chunk for chunk in phrase.clause_of(modifier) if chunk.at > modifier.at]
    is_a_sentence = len(clause) >= _SHORTEST_SENTENCE or phrase.has_between(modifier.end, len(phrase.text), "me")
    return is_a_sentence and phrase.after(modifier).type == "WORD" and not phrase.marks(clause[0], "circumstance")


def without_mentioned_dice(phrase: Phrase) -> Phrase:
    """In "metto via il d20: 3d6 contro 12" the first die is story, since a whole request follows it."""
    for spoken, written in pairwise(phrase.of("DICE")):
        if _is_restated(phrase, spoken, written):
            phrase = phrase.retyped(spoken, "DIE")
    for dice in phrase.of("DICE"):
        if _is_in_passing(phrase, dice) and any(_is_a_request(phrase, dice, c) for c in phrase.span(dice.at + 1)):
            phrase = phrase.retyped(dice, "WORD")
    return phrase


def _is_restated(phrase: Phrase, spoken: Token, written: Token) -> bool:
    """ "due dadi da dieci, 2d10" is one roll, said in words and then in notation."""
    whole = written.value.inner if isinstance(written.value, Brackets) else written.value
    first = whole.terms[0].operand if isinstance(whole, Sum) else whole
    if not (isinstance(spoken.value, Dice) and isinstance(first, Dice)) or spoken.value.sides != first.sides:
        return False
    in_words = not _NOTATION.fullmatch(phrase.quote(spoken)) and _NOTATION.match(phrase.quote(written).lstrip("("))
    adds = any(chunk.type in ("AND", "SIGN", "BONUS", "THEN", "ROLL") for chunk in phrase.between(spoken, written))
    return bool(in_words) and not adds and (spoken.value.count == first.count or spoken.word[0] == "d")


def _is_in_passing(phrase: Phrase, dice: Token) -> bool:
    bare = isinstance(dice.value, Dice) and not dice.value.operators
    in_a_sentence = dice.lead in ("the", "my") or phrase.before(dice).type in ("WORD", "PREP", "OF", "LINK")
    if not bare or not in_a_sentence or phrase.after(dice).type == "AND":
        return False
    clause = phrase.clause_of(dice)
    ordered = any(c.type == "ROLL" and (is_firm(c) or phrase.marks(c, "casting")) for c in clause)
    return not ordered and not any(chunk.type in ("NUMBER", "MODIFIER") for chunk in clause)


def _is_a_request(phrase: Phrase, dice: Token, chunk: Token) -> bool:
    if chunk.clause == dice.clause:
        return False
    if chunk.type == "DICE":
        ordered = any(word.type in ("ROLL", "NUMBER") for word in phrase.clause_of(chunk))
        return ordered or dice.lead == "the"
    if chunk.type != "NUMBER":
        return False
    return label_of(chunk) in ("SKILL", "LEVEL") if dice.value.sides == 20 else label_of(chunk) == "TARGET"


def without_told_defenses(phrase: Phrase) -> Phrase:
    """In "il masso che blocca l'uscita" nobody blocks a blow."""
    for verb in phrase.of("SKILL") if phrase.has("relative") and phrase.has("defense") else ():
        lead = phrase.before(verb)
        is_of_a_thing = phrase.marks(lead, "relative") and phrase.before(lead).type == "WORD"
        if is_of_a_thing and phrase.marks(verb, "defense") and phrase.after(verb).type in ("WORD", "PREP"):
            phrase = phrase.retyped(verb, "WORD")
    return phrase


def parsed(tagged: Tagged, addressed: bool, command: str = "") -> Phrase:
    """From tags to chunks, without what was taken back or only mentioned."""
    if any(token.type == "NUMBER" and token.value > LARGEST_NUMBER for token in tagged.tokens):
        raise Doubt(OverLimit("number"))
    refuse_too_many_terms(tagged.tokens)
    chunks = joined(chunked(with_specializations(tagged.tags())))
    phrase = Phrase(tagged, _placed(chunks), dict(tagged.cues), addressed, command)
    _drop_spoken_retries(phrase)
    if phrase.has(*CUES):
        phrase = Phrase(tagged, _placed(corrected(phrase)), phrase.cues, addressed, command)
    return without_told_defenses(without_mentioned_dice(without_idle_modifiers(phrase)))


def _placed(chunks: list[Token]) -> list[Token]:
    clause = 0
    for at, chunk in enumerate(chunks):
        is_break = chunk.type in BREAKS
        chunk.at, chunk.clause = at, clause + is_break
        clause += 2 * is_break
    return chunks
