"""Whether a message orders a roll now, asks a question, or only talks about rolling."""

from assistant.language.game.phrase import EDGE, Phrase
from assistant.language.scanner import Token

_NOT_AN_ORDER = ("asking", "odds", "explaining")
_OTHER_TIMES = ("another_time", "past")
_SUBJECT_LENGTH = 3


def live_verbs(phrase: Phrase) -> list[Token]:
    """The roll verbs that are not negated, supposed, remembered or merely asked about."""
    return [verb for verb in phrase.of("ROLL") if _is_live(phrase, verb)]


def _is_live(phrase: Phrase, verb: Token) -> bool:
    previous = phrase.before(verb)
    if verb.lead in ("the", "my") and previous.type != "ROLL" and not phrase.addressed:
        return phrase.has_in_clause(verb, "polite") or phrase.after(verb).type == "COLON"
    if not phrase.cues:
        return verb.value != "infinitive" or previous.clause != verb.clause or phrase.addressed
    clause = phrase.clause_of(verb)
    opening = phrase.before(clause[0]).end
    # An infinitive or a noun hangs on all that precedes it; a finite verb only on its subject.
    hangs = verb.value == "infinitive" or bool(verb.lead)
    near = opening if hangs else max(opening, phrase.span(verb.at - _SUBJECT_LENGTH + 1, verb.at + 1)[0].start)
    adjacent = opening if hangs else max(opening, previous.start)
    if phrase.has_between(adjacent, verb.start, "negation") or phrase.marks(verb, "remark"):
        return False
    if phrase.has_between(near, verb.start, "supposing", *_NOT_AN_ORDER) and not _is_polite(phrase, near, verb):
        return False
    if phrase.has_between(opening, verb.end, "obliged") and phrase.is_questioned(verb):
        return False
    if phrase.addressed:
        return True
    if verb.value == "infinitive" and clause[0] is not verb and not phrase.has_between(opening, verb.end, "polite"):
        return False
    if phrase.has_between(near, verb.start, *_OTHER_TIMES) or phrase.has_between(opening, verb.start, "another_time"):
        return False
    if phrase.has_between(verb.end, clause[-1].end, "figurative") or phrase.has_between(
        verb.end, len(phrase.text), "reported"
    ):
        return False
    return not _ends_in_another_time(phrase, verb, clause)


def _is_polite(phrase: Phrase, start: int, verb: Token) -> bool:
    """ "se puoi tirare", "wondering if you could roll"."""
    return phrase.has_between(start, verb.start, "polite") and not phrase.has_between(
        start, verb.start, "odds", "asking", "obliged"
    )


def _ends_in_another_time(phrase: Phrase, verb: Token, clause: list[Token]) -> bool:
    """ "tiro Furtività 12 domani" is a plan, but "tiro SA 11 -2 per la sbornia di ieri" only gives a reason."""
    reason = next((c for c in clause if c.at > verb.at and c.type in ("PREP", "MODIFIER")), EDGE)
    end = clause[-1].end if reason is EDGE else reason.start
    return phrase.has_between(verb.end, end, *_OTHER_TIMES)


def is_question(phrase: Phrase, subject: Token) -> bool:
    """Whether the roll that `subject` stands for, in a message with no order to roll, is only asked about."""
    sentence = _sentence_of(phrase, subject)
    if any("?" in stop.word for stop in phrase.of("STOP") if stop.at > subject.at):
        if phrase.has("explaining", "quibble", "supposing", "past", "critical", "margin"):
            return True
        if phrase.has("how_it_went"):
            return False
        return phrase.has("asking", "permission") or (len(sentence.of("WORD")) > 2 and not phrase.has("polite"))
    if sentence.has("explaining"):
        return True
    clause = phrase.clause_of(subject)
    start, end = phrase.before(clause[0]).end, clause[-1].end
    opens_as_question = sentence.has_between(0, sentence.chunks[0].end, "asking", "permission", "supposing")
    return (
        (opens_as_question and not sentence.has("how_it_went", "polite"))
        or phrase.has_between(start, subject.start, "supposing")
        or (phrase.has_between(start, end, "asking", "critical", "quibble") and "MODIFIER" not in phrase.types)
        or (subject.type == "DICE" and sentence.has("asking", "critical") and len(sentence.of("WORD")) > 2)
    )


def asks_something(phrase: Phrase) -> bool:
    return phrase.has("asking") or any("?" in stop.word for stop in phrase.of("STOP"))


def _sentence_of(phrase: Phrase, chunk: Token) -> Phrase:
    stops = phrase.of("STOP")
    first = max((stop.at + 1 for stop in stops if stop.at < chunk.at), default=0)
    last = min((stop.at for stop in stops if stop.at > chunk.at), default=phrase.chunks[-1].at + 1)
    return phrase.part(phrase.span(first, last))
