"""Tells a number that is a skill level from one that is only story, and insists that none is left over."""

from collections.abc import Iterable
from enum import IntEnum

from assistant.language.game.doubt import Doubt
from assistant.language.game.phrase import EDGE, LINKS, Phrase
from assistant.language.scanner import Token
from assistant.model.intent import Unclear

LOWEST_USUAL_LEVEL = 5
HIGHEST_USUAL_LEVEL = 30
_STORY_CLAUSE_LENGTH = 4


class Evidence(IntEnum):
    STORY = 0
    LOOSE = 1
    """Nothing says what it is: "HT check, 10"."""
    NAMED = 2
    """After an unknown name or a roll verb: "Katana 17", "tiro a 12"."""
    AIMED = 3
    """After a word for a level: "abilità 14", "contro 12"."""
    SKILLED = 4
    """Tied to a known skill: "Furtività 12", "14 di Legge"."""


def evidence(phrase: Phrase, number: Token) -> Evidence:
    label, previous = number.label, phrase.before(number)
    usual = LOWEST_USUAL_LEVEL <= number.value <= HIGHEST_USUAL_LEVEL
    counts = counts_things(phrase, number)
    if label is not None:
        if label.type == "SKILL":
            beside = label is previous or label.at > number.at
            return Evidence.SKILLED if not counts or (usual and (beside or previous.type != "OF")) else Evidence.STORY
        if label.type == "COUNTER" and usual and phrase.marks(label, "figure"):
            # "my number is 13" gives a level, "room number 13" does not.
            return Evidence.AIMED if previous is not label or label.lead == "my" else Evidence.STORY
        if label.type in ("COUNTER", "STAT"):
            return Evidence.STORY
        if label.type == "LEVEL":
            return Evidence.AIMED if usual or not counts else Evidence.STORY
        if counts and not (usual and phrase.before(label).type == "DICE" and number.value > 7):
            return Evidence.LOOSE if usual and _has_reason_after(phrase, number) else Evidence.STORY
        return Evidence.AIMED if label.type != "TARGET" or usual else Evidence.LOOSE
    if previous.word == "#":
        return Evidence.STORY
    if usual and _skill_after(phrase, number):
        return Evidence.SKILLED
    if not usual and number.word in phrase.words.doubtful_numbers:
        return Evidence.STORY
    anchor = phrase.before(number, LINKS)
    if counts and usual and phrase.marks(previous, "reads"):
        return Evidence.LOOSE
    if counts:
        named = usual and not number.lead and anchor.type == "WORD" and _follows_a_verb(phrase, anchor)
        return Evidence.NAMED if named or (usual and _has_reason_after(phrase, number)) else Evidence.STORY
    if usual and anchor.type in ("WORD", "ROLL", "CHARACTER") and number.lead != "the":
        return Evidence.NAMED
    if phrase.after(number).type == "OF" and not usual:
        return Evidence.STORY
    return Evidence.LOOSE


def counts_things(phrase: Phrase, number: Token) -> bool:
    """ "3 guardie", "two of them"."""
    following = phrase.after(number)
    if following.type == "SKILL":
        return bool(number.value < LOWEST_USUAL_LEVEL)
    if following.type != "WORD" or following.lead or phrase.marks(following, "no_noun"):
        return False
    return not (following.word in phrase.words.common and number.value >= LOWEST_USUAL_LEVEL)


def _skill_after(phrase: Phrase, number: Token) -> bool:
    """ "un 14 Furtività", "my 12 Stealth"."""
    following = phrase.after(number)
    beyond = phrase.after(following, LINKS) if following.type == "SKILL" else EDGE
    if (
        following.type != "SKILL"
        or beyond.label is following
        or phrase.before(number).type == "WORD"
        and not number.lead
    ):
        return False
    number.label = following
    return True


def _has_reason_after(phrase: Phrase, number: Token) -> bool:
    """The word after the 14 of "Katana 14 buio -2" is a modifier's reason, not something counted."""
    return (
        not number.lead and phrase.after(number, ("WORD",)).type == "MODIFIER" and phrase.before(number).type != "EDGE"
    )


def _follows_a_verb(phrase: Phrase, word: Token) -> bool:
    start = phrase.before(word, ("WORD", "OF", "UNDER", "SKILL"))
    return start.type == "ROLL" and start.value != "weak" and word.at - start.at <= 4 and phrase.addressed


def refuse_leftovers(phrase: Phrase, numbers: Iterable[Token], anchor: Token) -> None:
    """Every number is used, or is plainly story, or the assistant asks."""
    for chunk in phrase.of("UNSIGNED"):
        raise Doubt(Unclear("modifier_sign", phrase.quote(chunk)))
    for number in numbers:
        grade = evidence(phrase, number)
        if grade != Evidence.STORY and not _is_earlier_story(phrase, number, grade, anchor):
            raise Doubt(Unclear("loose_number", phrase.quote_around(number)))


def _is_earlier_story(phrase: Phrase, number: Token, grade: Evidence, anchor: Token) -> bool:
    """A number in the narration before the request, unless someone says that they have it: "ho 2 per la ferita"."""
    if number.word in phrase.words.doubtful_numbers and grade <= Evidence.NAMED:
        return True
    verb = next((v for v in reversed(phrase.of("ROLL")) if v.at < anchor.at), None)
    if number.clause >= anchor.clause and not (verb and number.at < verb.at):
        return False
    if number.label is not None:
        return verb is not None or number.label.type == "LEVEL"
    owned = phrase.before(number).type in ("LINK", "PREP") or number.lead == "a"
    small = number.value < LOWEST_USUAL_LEVEL
    stops = [stop.at for stop in phrase.of("STOP")]
    opening = max((at for at in stops if at < number.at), default=-1)
    closing = min((at for at in stops if at > number.at), default=anchor.at)
    told = max(len(phrase.clause_of(number)), closing - opening - 2 if closing < anchor.at else 0)
    return told >= _STORY_CLAUSE_LENGTH - (not small) and not (owned and small)


def whole_number(phrase: Phrase, chunk: Token) -> int:
    if not isinstance(chunk.value, int):
        raise Doubt(Unclear("fraction", phrase.quote(chunk)))
    return chunk.value
