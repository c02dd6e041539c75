"""Reads something to roll 3d6 against: its name, level and modifiers."""

from collections.abc import Set

from msgspec import Struct
from msgspec.structs import replace

from assistant.language.doubt import Doubt
from assistant.language.phrase import EDGE, LINKS, Phrase, doubt_about, either_sign
from assistant.language.scanner import Token
from assistant.language.skills import keys_of
from assistant.language.slots.levels import Evidence, best_level, counts_things, refuse_leftovers, whole_number
from assistant.language.slots.modifiers import read_modifiers
from assistant.language.slots.names import key_of, name_after_verb, name_anywhere, name_by_level, sheet_in_question
from assistant.model.intent import Unclear
from assistant.model.requests import Check, net
from assistant.rules.ranges import scale_step
from assistant.rules.skills import RANGED_SKILLS, situational_modifier

LOWEST_LEVEL = 3
LOWEST_HYPHENATED_LEVEL = 7
_LONGEST_BARE_NAME = 4
_DEFENSES = {"dodge", "parry", "block"}
_ATTRIBUTES = ("st", "dx", "iq", "ht", "will", "per")


class Named(Struct):
    """The chunks that name a check and give its level."""

    name: list[Token]
    level: Token | None = None
    evidence: Evidence = Evidence.STORY

    @property
    def known(self) -> bool:
        return any(chunk.type == "SKILL" for chunk in self.name)

    @property
    def chunks(self) -> list[Token]:
        return [chunk for chunk in (*self.name, self.level, self.level and self.level.label) if chunk]


def plainest_name(phrase: Phrase) -> Named:
    level, grade = best_level(phrase, but=[_cap(phrase)])
    return Named(name_by_level(phrase, level), level, grade) if level else with_hyphen(phrase, _bare_name(phrase))


def with_hyphen(phrase: Phrase, name: list[Token]) -> Named:
    level = _hyphenated_level(phrase, name)
    return (
        Named(name, level, Evidence.SKILLED if name[-1].type == "SKILL" else Evidence.NAMED) if level else Named(name)
    )


def read_check(phrase: Phrase, named: Named, spent: Set[Token] = frozenset()) -> Check:
    """`spent` holds the numbers that the caller has given another role."""
    name, level, cap = named.name, named.level, _cap(phrase)
    if level and name and named.evidence == Evidence.LOOSE and level.value < LOWEST_LEVEL:
        raise doubt_about(phrase, "loose_number", level, either_sign(level.value))
    if level and level.label and phrase.marks(level.label, "d20"):
        raise Doubt(Unclear("other_system", phrase.quote(level.label, level)))
    base = _other_attribute(phrase, name)
    taken = {*named.chunks, *phrase.of("CHARACTER"), *spent, *filter(None, (cap, cap and cap.label, base))}
    modifiers, notes = read_modifiers(phrase, taken)
    value = abs(whole_number(phrase, level)) if level else None
    # A player may say the level twice, or work out the effective skill aloud.
    restated = () if value is None else (value, value + net(modifiers))
    loose = [number for number in phrase.of("NUMBER") if number not in taken and number.value not in restated]
    anchor = level or (name or phrase.chunks)[0]
    refuse_leftovers(phrase, loose, anchor)
    _refuse_unapplied(phrase, anchor)
    key = key_of(phrase, name)
    if not modifiers:
        _refuse_unnumbered(phrase, key, anchor)
    return Check(
        name=phrase.quote(*name) + _specialty(phrase, name, key),
        key=key,
        level=value,
        modifiers=modifiers,
        notes=notes,
        hyphenated=level is not None and level.type == "MODIFIER" and name[-1].end == level.start,
        cap=whole_number(phrase, cap) if cap else None,
        based_on=base.value if base else "",
    )


def _specialty(phrase: Phrase, name: list[Token], key: str) -> str:
    """The "rifle" of "Guns rifle", where the sheet has that skill by specialties."""
    sheet, word = sheet_in_question(phrase), phrase.after(name[-1]) if name else EDGE
    is_specialised = sheet is not None and any(each.key == key and each.specialization for each in sheet.traits)
    is_a_noun = word.type == "SKILL" or (word.type == "WORD" and not phrase.words.knows(word.word))
    return (
        f" ({phrase.quote(word)})"
        if is_specialised and is_a_noun and not word.lead and "(" not in phrase.quote(*name)
        else ""
    )


def _cap(phrase: Phrase) -> Token | None:
    """ "Coltello -4, al massimo 9": a bound that follows a skill's own numbers."""
    for number in phrase.of("NUMBER") if phrase.has("cap") else ():
        word = number.label or phrase.before(number, LINKS)
        is_late = any(chunk.type in ("MODIFIER", "NUMBER") for chunk in phrase.span(0, word.at))
        if phrase.marks(word, "cap") and is_late and not counts_things(phrase, number):
            return number
    return None


def _other_attribute(phrase: Phrase, name: list[Token]) -> Token | None:
    """ "Pronto Soccorso su DE", "DX-based First Aid"."""
    if len(phrase.of("SKILL")) < 2 or not name or name[0].value in _ATTRIBUTES:
        return None
    for skill in phrase.of("SKILL"):
        follows = phrase.before(skill).type == "UNDER" or phrase.marks(phrase.before(skill), "based_on")
        is_tied = follows and skill.clause == name[0].clause and skill.at > name[0].at
        has_no_level = phrase.after(skill, LINKS).label is not skill
        if skill.value in _ATTRIBUTES and has_no_level and (is_tied or phrase.marks(phrase.after(skill), "based_on")):
            return skill
    return None


def _bare_name(phrase: Phrase) -> list[Token]:
    """A name with a level hyphenated to it; else a known skill, the verb's object, or the words before a modifier."""
    modifiers = phrase.of("MODIFIER")
    words = (
        [chunk for chunk in phrase.clause_of(modifiers[0]) if chunk.at < modifiers[0].at]
        if modifiers
        else phrase.chunks
        if phrase.command
        else []
    )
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


def _refuse_unnumbered(phrase: Phrase, key: str, anchor: Token) -> None:
    """A hit location, a maneuver or a distance changes the roll. With a modifier, it is taken as counted."""
    for chunk in phrase.marked("situation"):
        situation = next(
            cue.partition(":")[2] for cue in phrase.cues if cue.startswith("situation:") and phrase.marks(chunk, cue)
        )
        value = situational_modifier(situation, key)
        is_a_move = situation in ("retreat", "move_and_attack")
        if value and (is_a_move or chunk.clause == anchor.clause or phrase.has_in_clause(chunk, "aiming")):
            start, end = next(span for span in phrase.cues[f"situation:{situation}"] if span[1] > chunk.start)
            raise _ask_for_a_number(phrase, replace(chunk, start=start, end=end), value)
    for distance in phrase.measures("length") if key in RANGED_SKILLS else ():
        if value := -scale_step(distance.value[1]):
            raise _ask_for_a_number(phrase, distance, value)


def _ask_for_a_number(phrase: Phrase, words: Token, value: int) -> Doubt:
    return doubt_about(phrase, "unapplied", words, (f"{value:+}", "0"), keep=f"({phrase.quote(words)})")
