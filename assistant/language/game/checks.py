"""Reads something to roll 3d6 against: its name, level, modifiers and owner."""

from msgspec import Struct

from assistant.language.game.doubt import Doubt
from assistant.language.game.levels import LOWEST_USUAL_LEVEL, Evidence, evidence, refuse_leftovers, whole_number
from assistant.language.game.modifiers import read_modifiers
from assistant.language.game.naming import character_in, key_of, name_after_verb, name_anywhere, name_by_level
from assistant.language.game.phrase import EDGE, LINKS, Phrase
from assistant.language.scanner import Token
from assistant.language.skills import keys_of
from assistant.model.intent import Unclear
from assistant.model.requests import Check

_LOWEST_HYPHENATED_LEVEL = 7


class ReadCheck(Struct):
    """A Check with the chunks that it came from, by which its plausibility is judged."""

    check: Check
    name: list[Token]
    level: Token | None
    evidence: Evidence

    @property
    def known(self) -> bool:
        return any(chunk.type == "SKILL" for chunk in self.name)


def best_level(phrase: Phrase) -> tuple[Token | None, Evidence]:
    """Among equals, the first after the last roll verb: "ho Furtività 12 ma tiro Acrobazie 10"."""
    graded = [(evidence(phrase, number), number) for number in phrase.of("NUMBER")]
    if len(graded) > 1 and (verbs := phrase.of("ROLL")):
        ordered = [
            (grade, number)
            for grade, number in graded
            if grade >= Evidence.NAMED and number.at > verbs[-1].at and verbs[-1].value != "weak"
        ]
        graded = ordered or graded
    if len(graded) > 1:
        graded.sort(key=lambda pair: _reads_as_a_level(phrase, pair[1]), reverse=True)
    grade, level = max(graded, key=lambda pair: pair[0], default=(Evidence.STORY, EDGE))
    return (level, grade) if grade > Evidence.STORY else (None, grade)


def _reads_as_a_level(phrase: Phrase, number: Token) -> tuple[bool, bool, bool]:
    """Breaks ties: a usual size, then a name in capitals before it, then a modifier after it."""
    name = phrase.before(number, LINKS)
    capitalised = name.type in ("WORD", "SKILL") and phrase.text[name.start].isupper()
    return number.value >= LOWEST_USUAL_LEVEL, capitalised, phrase.after(number, ("COMMA", "AT")).type == "MODIFIER"


def read_check(phrase: Phrase, spent: frozenset[int] = frozenset()) -> ReadCheck:
    """`spent` holds the places of numbers that the caller has given another role."""
    level, grade = best_level(phrase)
    if level is not None:
        name = name_by_level(phrase, level)
    else:
        verbs = phrase.of("ROLL")
        name = name_anywhere(phrase) or (name_after_verb(phrase, verbs[-1]) if verbs else _leading_name(phrase))
    hyphenated = None if level is not None else _hyphenated_level(phrase, name)
    if hyphenated is not None:
        level, grade = hyphenated, Evidence.SKILLED if name[-1].type == "SKILL" else Evidence.NAMED
    elif level is not None and grade == Evidence.LOOSE and name and level.value < 3:
        raise Doubt(Unclear("loose_number", phrase.quote_around(level)))
    character = character_in(phrase)
    taken = {chunk.at for chunk in (*name, level, character, level and level.label) if chunk} | spent
    modifiers, notes = read_modifiers(phrase, taken)
    value = abs(whole_number(phrase, level)) if level is not None else None
    if level is not None and len(phrase.of("NUMBER")) > 1 or "UNSIGNED" in phrase.types or hyphenated:
        restated = (value, (value or 0) + sum(modifier.value for modifier in modifiers))
        others = [n for n in phrase.of("NUMBER") if n.at not in taken and n.value not in restated]
        refuse_leftovers(phrase, others, level or phrase.chunks[0])
    _refuse_unapplied(phrase, level)
    check = Check(
        phrase.quote(name[0], name[-1]) if name else "",
        key_of(phrase, name),
        value,
        modifiers,
        notes,
        character.value if character else "",
        hyphenated is not None and name[-1].end == hyphenated.start,
    )
    return ReadCheck(check, name, level, grade)


def _leading_name(phrase: Phrase) -> list[Token]:
    """ "Knot-Tying-14": with no verb, the words before the first modifier."""
    modifiers = phrase.of("MODIFIER")
    words = [chunk for chunk in phrase.clause_of(modifiers[0]) if chunk.at < modifiers[0].at] if modifiers else []
    return words if 0 < len(words) <= 4 and all(word.type in ("WORD", "OF") for word in words) else []


def _hyphenated_level(phrase: Phrase, name: list[Token]) -> Token | None:
    """ "Broadsword-15" gives a level; "Scassinare-2" and "DE-7" a penalty."""
    if not name:
        return None
    modifier = phrase.after(name[-1])
    if modifier.type != "MODIFIER" or modifier.word != "-" or -modifier.value < _LOWEST_HYPHENATED_LEVEL:
        return None
    attached = name[-1].end == modifier.start
    spaced_dash = phrase.text[modifier.start + 1].isspace()
    attribute = key_of(phrase, name) in keys_of("attributes") - {"dodge", "parry", "block"}
    return modifier if spaced_dash or (attached and not attribute) else None


def _refuse_unapplied(phrase: Phrase, level: Token | None) -> None:
    """A multiplier or an encumbrance beside a level would change it in a way that only the player knows."""
    if level is None or phrase.types.isdisjoint(("FACTOR", "DIVISOR", "STAT")):
        return
    for chunk in phrase.chunks:
        scales = chunk.type in ("FACTOR", "DIVISOR") and phrase.before(chunk).type in ("NUMBER", "MODIFIER")
        halves = chunk.type == "FACTOR" and chunk.value < 1 and chunk.clause == level.clause
        burdens = chunk.type == "NUMBER" and chunk.label and chunk.label.value == "encumbrance" and chunk.value
        if (scales and phrase.after(chunk).type != "WORD") or halves or burdens:
            raise Doubt(Unclear("loose_number", phrase.quote_around(chunk)))
