"""Reads something to roll 3d6 against: its name, level, modifiers and owner."""

from collections.abc import Set

from msgspec import Struct

from assistant.language.game.doubt import Doubt
from assistant.language.game.phrase import Phrase
from assistant.language.game.read.levels import Evidence, best_level, refuse_leftovers, whole_number
from assistant.language.game.read.modifiers import read_modifiers
from assistant.language.game.read.naming import character_in, key_of, name_after_verb, name_anywhere, name_by_level
from assistant.language.scanner import Token
from assistant.language.skills import keys_of
from assistant.model.intent import Unclear
from assistant.model.requests import Check

LOWEST_LEVEL = 3
LOWEST_HYPHENATED_LEVEL = 7
_LONGEST_BARE_NAME = 4
_DEFENSES = {"dodge", "parry", "block"}


class ReadCheck(Struct):
    """A Check with the chunks that it came from, by which its plausibility is judged."""

    check: Check
    name: list[Token]
    level: Token | None
    evidence: Evidence

    @property
    def known(self) -> bool:
        return any(chunk.type == "SKILL" for chunk in self.name)


def read_check(phrase: Phrase, spent: Set[Token] = frozenset()) -> ReadCheck:
    """`spent` holds the numbers that the caller has given another role."""
    level, grade = best_level(phrase)
    name = name_by_level(phrase, level) if level else _name_without_level(phrase)
    hyphenated = False
    if level is None and (level := _hyphenated_level(phrase, name)):
        grade = Evidence.SKILLED if name[-1].type == "SKILL" else Evidence.NAMED
        hyphenated = name[-1].end == level.start
    elif level and name and grade == Evidence.LOOSE and level.value < LOWEST_LEVEL:
        raise Doubt(Unclear("loose_number", phrase.quote_around(level)))
    character = character_in(phrase)
    taken = {chunk for chunk in (*name, level, level and level.label, character, *spent) if chunk}
    modifiers, notes = read_modifiers(phrase, taken)
    value = abs(whole_number(phrase, level)) if level else None
    if level and value is not None:
        # A player may say the level twice, or work out the effective skill aloud.
        restated = (value, value + sum([modifier.value for modifier in modifiers]))
        refuse_leftovers(phrase, [n for n in phrase.of("NUMBER") if n not in taken and n.value not in restated], level)
        _refuse_unapplied(phrase, level)
    else:
        refuse_leftovers(phrase, (), phrase.chunks[0])
    who = character.value if character else ""
    check = Check(phrase.quote(*name), key_of(phrase, name), value, modifiers, notes, who, hyphenated)
    return ReadCheck(check, name, level, grade)


def _name_without_level(phrase: Phrase) -> list[Token]:
    """A name with a level hyphenated to it; else a known skill, the verb's object, or the words before a modifier."""
    modifiers = phrase.of("MODIFIER")
    words = [chunk for chunk in phrase.clause_of(modifiers[0]) if chunk.at < modifiers[0].at] if modifiers else []
    bare = words if len(words) <= _LONGEST_BARE_NAME and all(word.type in ("WORD", "OF") for word in words) else []
    if _hyphenated_level(phrase, bare):
        return bare
    verbs = phrase.of("ROLL")
    return name_anywhere(phrase) or (name_after_verb(phrase, verbs[-1]) if verbs else bare)


def _hyphenated_level(phrase: Phrase, name: list[Token]) -> Token | None:
    """ "Broadsword-15" and "Spada - 15" give a level; "Scassinare-2" and "DE-7" a penalty."""
    modifier = phrase.after(name[-1]) if name else None
    if not modifier or modifier.type != "MODIFIER" or modifier.word != "-" or -modifier.value < LOWEST_HYPHENATED_LEVEL:
        return None
    if phrase.text[modifier.start + 1].isspace():
        return modifier
    is_attribute = key_of(phrase, name) in keys_of("attributes") - _DEFENSES
    return modifier if name[-1].end == modifier.start and not is_attribute else None


def _refuse_unapplied(phrase: Phrase, level: Token) -> None:
    """A multiplier or an encumbrance beside a level would change it in a way that only the player knows."""
    for chunk in phrase.chunks if phrase.holds("FACTOR", "DIVISOR", "STAT") else ():
        if chunk.type in ("FACTOR", "DIVISOR"):
            scales = phrase.before(chunk).type in ("NUMBER", "MODIFIER") and phrase.after(chunk).type != "WORD"
            unapplied = scales or (chunk.value < 1 and chunk.clause == level.clause)
        else:
            unapplied = chunk.type == "NUMBER" and chunk.value and chunk.label and chunk.label.value == "encumbrance"
        if unapplied:
            raise Doubt(Unclear("loose_number", phrase.quote_around(chunk)))
