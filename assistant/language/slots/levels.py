"""Tells a number that is a skill level from one that is only story, and insists that none is left over."""

import math
from collections.abc import Container, Iterable
from enum import IntEnum

from assistant.language.phrase import LINKS, Phrase, doubt_about, either_sign, is_firm, label_of
from assistant.language.scanner import Token

LOWEST_USUAL_LEVEL = 5
HIGHEST_USUAL_LEVEL = 30
_NO_NOUNS = ("no_noun", "interjection", "quick", "regular", "of_strength", "odds", "how_much")
_MOST_THINGS_ROLLED_AGAINST = 7
_LONGEST_NAME = 4
_SHORTEST_STORY = 4


class Evidence(IntEnum):
    """How plainly a number is a level."""

    STORY = 0
    """ "3 guardie", "round 2"."""
    LOOSE = 1
    """Nothing says what it is: "HT check, 10"."""
    NAMED = 2
    """After an unknown name or a roll verb: "Katana 17", "tiro a 12"."""
    AIMED = 3
    """After a word for a level: "abilità 14", "contro 12"."""
    SKILLED = 4
    """Tied to a known skill: "Furtività 12", "14 di Legge"."""


def evidence(phrase: Phrase, number: Token) -> Evidence:
    if number.label is None and is_usual(number):
        number.label = _skill_after(phrase, number)
    return _of_labelled(phrase, number, number.label) if number.label else _of_unlabelled(phrase, number)


def best_level(phrase: Phrase, but: Container[Token | None] = ()) -> tuple[Token | None, Evidence]:
    """The plainest level, preferring one after the last roll verb: "ho Furtività 12 ma tiro Acrobazie 10"."""
    grades = {number: evidence(phrase, number) for number in phrase.of("NUMBER") if number not in but}
    candidates = [number for number in grades if grades[number] > Evidence.STORY]
    if len(candidates) > 1:
        verb = next((verb for verb in phrase.of("ROLL")[-1:] if is_firm(verb)), None)
        ordered = [n for n in candidates if verb and n.at > verb.at and grades[n] >= Evidence.NAMED]
        candidates = [max(ordered or candidates, key=lambda n: (grades[n], *_tie_breakers(phrase, n)))]
    return (candidates[0], grades[candidates[0]]) if candidates else (None, Evidence.STORY)


def is_usual(number: Token) -> bool:
    return bool(LOWEST_USUAL_LEVEL <= number.value <= HIGHEST_USUAL_LEVEL)


def counts_things(phrase: Phrase, number: Token) -> bool:
    """ "3 guardie", "2 coltelli"."""
    following = phrase.after(number)
    if following.type == "SKILL":
        return bool(number.value < LOWEST_USUAL_LEVEL)
    if following.type == "CHARACTER":
        return phrase.before(number).type == "PREP"  # "for 5 orcs", where one is called Orc
    if following.type != "WORD" or following.lead or phrase.marks(following, *_NO_NOUNS):
        return False
    return not (following.word in phrase.words.common and number.value >= LOWEST_USUAL_LEVEL)


def refuse_leftovers(phrase: Phrase, numbers: Iterable[Token], anchor: Token) -> None:
    """Every number is used, or is plainly story, or the assistant asks. `anchor` is where the request stands."""
    for chunk in phrase.of("UNSIGNED"):
        raise doubt_about(phrase, "modifier_sign", chunk, either_sign(chunk.value)[:2])
    for number in numbers:
        grade = evidence(phrase, number)
        idiom = number.word in phrase.words.doubtful_numbers or phrase.marks(number, "together")
        everyday_word = idiom and grade <= Evidence.NAMED
        if grade != Evidence.STORY and not everyday_word and not _is_earlier_story(phrase, number, anchor):
            raise doubt_about(phrase, "loose_number", number, either_sign(number.value))


def whole_number(phrase: Phrase, chunk: Token) -> int:
    if not isinstance(chunk.value, int):
        sign = "+" if chunk.type == "MODIFIER" else ""
        raise doubt_about(phrase, "fraction", chunk, (f"{way(chunk.value):{sign}}" for way in (math.floor, math.ceil)))
    return chunk.value


def _of_labelled(phrase: Phrase, number: Token, label: Token) -> Evidence:
    previous, usual, counts = phrase.before(number), is_usual(number), counts_things(phrase, number)
    if label.type == "SKILL":
        # In "Furtività 12 buio -2" the next word is no thing counted; in "la vista di 12 orchi" it is.
        level = not counts or (usual and (previous.type != "OF" or label.at > number.at))
        return Evidence.SKILLED if level else Evidence.STORY
    if label.type in ("COUNTER", "STAT"):
        # "my number is 13" gives a level, "room number 13" does not.
        owned = phrase.marks(label, "figure") and (previous is not label or label.lead == "my")
        return Evidence.AIMED if owned and usual else Evidence.STORY
    if label.type == "LEVEL":
        return Evidence.AIMED if usual or not counts else Evidence.STORY
    if phrase.before(label).type == "MEASURE" and phrase.before(label).value[0] in ("fp", "hp"):
        return Evidence.STORY  # "3 PF su 10"
    after_dice = (
        phrase.before(label).type in (("DICE", "ROLL") if phrase.addressed else ("DICE",))
        and number.value > _MOST_THINGS_ROLLED_AGAINST
    )
    if counts and not (usual and after_dice):
        return Evidence.LOOSE if usual and _has_reason_after(phrase, number) else Evidence.STORY
    if label.type == "UNDER" and not 0 < number.value <= HIGHEST_USUAL_LEVEL:
        return Evidence.STORY  # "quante volte su cento"
    return Evidence.AIMED if usual or label.type != "TARGET" else Evidence.LOOSE


def _of_unlabelled(phrase: Phrase, number: Token) -> Evidence:
    previous, anchor = phrase.before(number), phrase.before(number, LINKS)
    counts = counts_things(phrase, number)
    if previous.word == "#":
        return Evidence.STORY
    if not is_usual(number):
        among = phrase.marks(phrase.after(number), "partitive")  # "2 dei goblin", but "2 di buio" needs a sign
        among = among or (previous.type == "OF" and number.lead == "the")  # "the lower of the two"
        story = counts or among or number.value > HIGHEST_USUAL_LEVEL or number.word in phrase.words.doubtful_numbers
        return Evidence.STORY if story else Evidence.LOOSE
    is_a_place = previous.type == "WORD" and phrase.before(previous).type in ("PREP", "UNDER")
    if is_a_place and phrase.before(previous, ("PREP", "UNDER")).type == "SKILL" and phrase.context.has_sheet:
        return Evidence.STORY  # "Scassinare sulla cabina 7"
    if not counts:
        named = anchor.type in ("WORD", "ROLL", "CHARACTER") and number.lead != "the"
        return Evidence.NAMED if named else Evidence.LOOSE
    if phrase.marks(previous, "reads") or (previous.type == "AT" and phrase.before(previous).type == "LINK"):
        return Evidence.LOOSE
    named = _has_reason_after(phrase, number) or (not number.lead and _is_a_verbs_object(phrase, anchor))
    return Evidence.NAMED if named else Evidence.STORY


def _skill_after(phrase: Phrase, number: Token) -> Token | None:
    """ "un 14 Furtività", "my 12 Stealth", unless the skill or the number already has a partner."""
    skill = phrase.after(number)
    if skill.type != "SKILL" or phrase.after(skill, LINKS).label is skill:
        return None
    return skill if number.lead or phrase.before(number).type != "WORD" else None


def _has_reason_after(phrase: Phrase, number: Token) -> bool:
    """The word after the 14 of "Katana 14 buio -2" is a modifier's reason, not something counted."""
    return number is not phrase.chunks[0] and not number.lead and phrase.after(number, ("WORD",)).type == "MODIFIER"


def _is_a_verbs_object(phrase: Phrase, word: Token) -> bool:
    verb = phrase.before(word, ("WORD", "OF", "UNDER", "SKILL"))
    firm = is_firm(verb)
    is_a_name = word.type == "WORD" and word.at - verb.at <= _LONGEST_NAME
    return firm and is_a_name and (phrase.addressed or phrase.is_capitalised(word))


def _tie_breakers(phrase: Phrase, number: Token) -> tuple[bool, bool, bool]:
    """A usual size, then a name in capitals before it, then a modifier after it."""
    name = phrase.before(number, LINKS)
    named = name.type in ("WORD", "SKILL") and phrase.is_capitalised(name)
    return is_usual(number), named, phrase.after(number, ("COMMA", "AT")).type == "MODIFIER"


def _is_earlier_story(phrase: Phrase, number: Token, anchor: Token) -> bool:
    """A number in the narration before the request, unless someone says that they have it: "ho 2 per la ferita"."""
    verb = next((verb for verb in reversed(phrase.of("ROLL")) if verb.at <= anchor.at), None)
    if number.clause >= anchor.clause and not (verb and number.at < verb.at):
        return False
    if number.label is not None:
        return verb is not None or label_of(number) == "LEVEL"
    small = number.value < LOWEST_USUAL_LEVEL
    previous = phrase.before(number)
    if phrase.marks(previous, "circumstance") or previous.word in phrase.context.conditions:
        return False
    if small and (number.lead == "a" or previous.type in ("LINK", "PREP")):
        return False
    if verb and previous.type == "WORD" and phrase.before(previous).type in ("EDGE", "STOP", "PREP", "OF"):
        return True  # a heading: "Tavolo 7, tiro..."
    sentence = phrase.sentence_of(number).chunks
    story = sentence[:-2] if sentence[-1].at < anchor.at else []
    return max(len(story), len(phrase.clause_of(number))) >= _SHORTEST_STORY - (not small)
