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
        return verb.value != "infinitive" or previous.clause != verb.clause
    clause = phrase.clause_of(verb)
    opening = phrase.before(clause[0]).end
    # An infinitive or a noun hangs on all that precedes it; a finite verb only on its subject.
    hangs = verb.value == "infinitive" or bool(verb.lead)
    near = opening if hangs else max(opening, phrase.span(verb.at - _SUBJECT_LENGTH + 1, verb.at + 1)[0].start)
    adjacent = opening if hangs else max(opening, previous.start)
    if (phrase.has_between(adjacent, verb.start, "negation") and not _is_a_filler_denial(phrase, verb)) or phrase.marks(
        verb, "remark"
    ):
        return False
    if (phrase.has_between(near, verb.end, "impersonal") and not _calls_for_a_skill(phrase, verb)) or (
        verb.value == "weak" and previous.type == "DICE"
    ):
        return False
    if phrase.has_between(near, verb.start, "supposing", *_NOT_AN_ORDER) and not _is_polite(phrase, near, verb):
        return False
    if phrase.has_between(opening, verb.end, "obliged") and phrase.is_questioned(verb):
        return False
    if verb.value == "infinitive" and clause[0] is not verb and not phrase.has_between(opening, verb.end, "polite"):
        return False
    if phrase.addressed:
        return not (previous.type == "WORD" and phrase.has_in_clause(verb, "explaining"))
    if phrase.has_between(near, verb.start, *_OTHER_TIMES) or phrase.has_between(opening, verb.start, "another_time"):
        return False
    if phrase.has_between(verb.end, clause[-1].end, "figurative") or phrase.has_between(
        verb.end, len(phrase.text), "reported"
    ):
        return False
    return not _ends_in_another_time(phrase, verb, clause)


def _is_a_filler_denial(phrase: Phrase, verb: Token) -> bool:
    """ "niente tiro: la apri" forbids the roll; in "niente tiro d20+2" the word only opens the sentence."""
    return phrase.marks(phrase.before(verb), "opener") and phrase.after(verb).type in ("DICE", "SKILL", "UNDER")


def _calls_for_a_skill(phrase: Phrase, verb: Token) -> bool:
    """ "si tira Vista 13" calls for a roll, where "si tira 3d6" explains the game."""
    return phrase.after(verb, ("UNDER", "OF")).type == "SKILL" and not phrase.is_questioned(verb)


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
    marks = [stop for stop in phrase.of("STOP") if "?" in stop.word and stop.at > subject.at]
    if marks:
        question = _sentence_of(phrase, phrase.before(marks[-1]))
        if question.has("explaining", "quibble", "critical", "margin"):
            return True
        if question.has("requesting") and not question.has("asking"):
            return False
        if question.has("how_it_went"):
            return "NUMBER" not in phrase.types or phrase.has("rolled_already")
        # A level with its modifiers, said before the question, is a request however it ends.
        stated = "MODIFIER" in phrase.types and question.chunks[0].at > subject.at
        if question.has("asking") or (question.has("permission", "supposing", "past") and not stated):
            return True
        return len(sentence.of("WORD")) > 2 and not phrase.has("polite", "requesting") and not stated
    if sentence.has("explaining") and not _is_a_bare_request(phrase, subject):
        return True
    clause = phrase.clause_of(subject)
    start, end = phrase.before(clause[0]).end, clause[-1].end
    openers = ("asking", "supposing") if phrase.has("needs") else ("asking", "permission", "supposing")
    opens_as_question = sentence.has_between(0, sentence.chunks[0].end, *openers)
    return (
        (
            opens_as_question
            and not sentence.has("how_it_went", "requesting")
            and not _is_a_bare_request(phrase, subject)
        )
        or phrase.has_between(start, subject.start, "supposing")
        or (phrase.has_between(start, end, "asking", "critical", "quibble") and "MODIFIER" not in phrase.types)
        or (subject.type == "DICE" and sentence.has("asking", "critical") and len(sentence.of("WORD")) > 2)
    )


def _is_a_bare_request(phrase: Phrase, subject: Token) -> bool:
    """ "..., Cavalcare 10 +3": a skill and level that open their own clause, and have a modifier."""
    return subject.label is phrase.clause_of(subject)[0] and "MODIFIER" in phrase.types


def asks_something(phrase: Phrase) -> bool:
    return phrase.has("asking") or any("?" in stop.word for stop in phrase.of("STOP"))


def _sentence_of(phrase: Phrase, chunk: Token) -> Phrase:
    if chunk is EDGE or chunk.type == "STOP":
        return phrase
    stops = phrase.of("STOP")
    first = max((stop.at + 1 for stop in stops if stop.at < chunk.at), default=0)
    last = min((stop.at for stop in stops if stop.at > chunk.at), default=phrase.chunks[-1].at + 1)
    return phrase.part(phrase.span(first, last))
