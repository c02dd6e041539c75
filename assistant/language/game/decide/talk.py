"""The signs that an overheard roll is only being talked about: quoted, planned, remembered or commented on."""

from assistant.language.game.phrase import EDGE, Phrase
from assistant.language.scanner import Token

_SUBJECT_LENGTH = 2
_CUES = ("quoting", "refusing", "habit", "generic", "another_time", "past", "figurative", "reported", "put_off")
_PART_OF_A_REQUEST = frozenset({"SKILL", "NUMBER", "DICE", "MODIFIER", "UNDER", "OF", "AT", "AGAINST", "TARGET"})


def is_only_talk(phrase: Phrase, verb: Token) -> bool:
    if is_quoted(phrase, verb):
        return True
    if _is_an_idle_noun(phrase, verb) or _is_a_subject(phrase, verb):
        return True
    return phrase.has(*_CUES) and (_is_framed(phrase, verb) or _is_for_another_time(phrase, verb))


def is_quoted(phrase: Phrase, verb: Token) -> bool:
    """Between quotation marks, in a message that says more."""
    quotes = phrase.of("QUOTE")
    if not quotes:
        return False
    says_more = phrase.chunks[0] is not quotes[0] or any(c.type == "WORD" for c in phrase.span(quotes[:2][-1].at))
    return says_more and sum(quote.at < verb.at for quote in quotes) % 2 == 1 and verb.at < quotes[-1].at


def _is_an_idle_noun(phrase: Phrase, verb: Token) -> bool:
    """ "that Climbing 13 roll haunts me", "morto per un tiro salvezza": no verb of asking takes the noun."""
    previous = phrase.before(verb, ("MODIFIER",))
    after_its_level = previous.type == "NUMBER" and previous.clause == verb.clause and phrase.after(verb).type != "DICE"
    if not (after_its_level or (verb.lead == "a" and previous.type in ("PREP", "AT"))):
        return False
    if phrase.after(verb, ("UNDER", "OF", "WORD")).type in ("SKILL", "NUMBER") and after_its_level and not verb.lead:
        return False  # "stanza 4 tiro Vista 12"
    clause = phrase.clause_of(verb)
    governed = any(other.type == "ROLL" and other.at < verb.at for other in clause) or phrase.has("requesting")
    stands_alone = all(chunk.type != "WORD" for chunk in clause)
    return not (governed or stands_alone or phrase.has_in_clause(verb, "polite")) or phrase.has_in_clause(verb, "past")


def _is_a_subject(phrase: Phrase, verb: Token) -> bool:
    """ "rolling 3d6 is cheaper than therapy", "tirare 3d6 è terapeutico"."""
    if verb is not phrase.chunks[0] or not phrase.marks(verb, "verbal_noun"):
        return False
    beyond = phrase.after(verb, _PART_OF_A_REQUEST | {"PREP"})
    return beyond.type == "LINK" and phrase.marks(beyond, "copula") and phrase.after(beyond).type in ("WORD", "EDGE")


def _is_framed(phrase: Phrase, verb: Token) -> bool:
    """By someone's words, a refusal or a generality: "col cavolo che tiro", "ogni volta che tiro"."""
    opening = phrase.before(phrase.clause_of(verb)[0])
    # The word that opens the clause may end the cue, and a heading covers the lines under it.
    clause_start = opening.start if opening.type in ("BUT", "COLON") else opening.end
    full_stops = [stop for stop in phrase.of("STOP") if stop.at < verb.at and stop.word.strip()]
    passage_start = full_stops[-1].end if full_stops else 0
    return (
        phrase.has_between(passage_start, verb.start, "quoting")
        or phrase.has_between(clause_start, verb.start, "refusing", "habit")
        or (phrase.marks(verb, "generic") and not phrase.has("requesting") and not phrase.asks)
    )


def _is_for_another_time(phrase: Phrase, verb: Token) -> bool:
    """ "tiro Furtività 12 domani" is a plan, but "tiro SA 11 -2 per la sbornia di ieri" only gives a reason."""
    opening, end = phrase.clause_range(verb)
    rest = [chunk for chunk in phrase.clause_of(verb) if chunk.at >= verb.at]
    last_number = max((chunk.at for chunk in rest if chunk.type in ("NUMBER", "DICE")), default=rest[-1].at)
    reason = next((chunk for chunk in rest if chunk.type in ("PREP", "MODIFIER")), EDGE)

    def up_to(words_past_the_request: int) -> int:
        reach = [chunk for chunk in rest if chunk.at <= last_number + words_past_the_request][-1].end
        return min(reach, reason.start or reach)

    subject = max(opening, phrase.span(verb.at - _SUBJECT_LENGTH)[0].start)
    return (
        phrase.has_between(opening, verb.start, "another_time")
        or phrase.has_between(opening if verb.lead else subject, verb.start, "past")
        or phrase.has_between(verb.end, up_to(_SUBJECT_LENGTH) + 1, "another_time")
        or phrase.has_between(verb.end, up_to(1), "past")
        or phrase.has_between(verb.end, end, "figurative")
        or phrase.has_between(verb.end, len(phrase.text), "reported")
        or (verb.at == 1 and phrase.marks(phrase.chunks[0], "put_off"))
    )
