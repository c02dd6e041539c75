"""Reads the sides of a contest."""

from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from assistant.language.game.doubt import Doubt
from assistant.language.game.levels import LOWEST_USUAL_LEVEL, Evidence, evidence, refuse_leftovers, whole_number
from assistant.language.game.modifiers import read_modifiers
from assistant.language.game.naming import key_of, name_by_level
from assistant.language.game.phrase import EDGE, LINKS, Phrase
from assistant.language.scanner import Token
from assistant.model.intent import Unclear
from assistant.model.requests import Check, Contest, Modifier

CONTEST_CUES = ("quick", "regular", "of_strength", "contest")
_SEPARATORS = ("AGAINST", "STOP", "COMMA", "AND", "BUT", "SYMBOL", "SIGN", "THEN")


def contest_kind(phrase: Phrase) -> Literal["quick", "regular"]:
    return "regular" if phrase.has("regular") or (phrase.has("of_strength") and not phrase.has("quick")) else "quick"


def sets_skills_against(phrase: Phrase) -> bool:
    """ "Furtività 12 contro Percezione 11" is a contest without saying so."""
    for against in phrase.of("AGAINST"):
        left = [n for n in phrase.of("NUMBER") if n.at < against.at and evidence(phrase, n) >= Evidence.NAMED]
        right = [n for n in phrase.of("NUMBER") if n.at > against.at and evidence(phrase, n) >= Evidence.NAMED]
        if left and right and not (right[0].label and right[0].label.type == "TARGET"):
            return right[0].value != left[-1].value + sum(m.value for m in phrase.of("MODIFIER")) or (
                right[0].label is not against
            )
    return False


def side_levels(phrase: Phrase) -> list[Token]:
    """Any number of a usual size may be a side's, as sides often go unnamed; narration before the contest is not."""
    opening = min((start for cue in CONTEST_CUES for start, _ in phrase.cues.get(cue, ())), default=0)
    graded = [(evidence(phrase, number), number) for number in phrase.of("NUMBER")]
    levels = [
        number
        for grade, number in graded
        if grade == Evidence.SKILLED or (grade > Evidence.STORY and number.value >= LOWEST_USUAL_LEVEL)
    ]
    # In "Nives 14 sicario 12" the first level looks like a count of the next name.
    unnamed = [n for _, n in graded if n.start > opening and LOWEST_USUAL_LEVEL < n.value <= 20 and not n.lead]
    last = max((level.at for level in levels), default=0)
    run_on = [n for n in unnamed if len(levels) < 2 or (n.at < last and _follows_a_name(phrase, n))]
    levels = sorted({n.at: n for n in (*levels, *run_on)}.values(), key=lambda n: n.at)
    later = [number for number in levels if number.start > opening]
    return later if len(later) >= 2 else levels


def _follows_a_name(phrase: Phrase, number: Token) -> bool:
    beyond = phrase.after(number, ("WORD", "LINK", "AT"))
    return (
        phrase.before(number).type in ("WORD", "CHARACTER") and beyond.type in ("NUMBER", "SKILL") and not number.label
    )


def read_contest(phrase: Phrase) -> Contest | None:
    levels = side_levels(phrase)
    parts = _parts(phrase, levels)
    if len(parts) < 2:
        if len(levels) != 1 or not phrase.has("both"):
            return None
        parts = [phrase]
    refuse_leftovers(
        phrase,
        [n for n in phrase.of("NUMBER") if all(n is not level for level in levels)],
        levels[0] if levels else phrase.chunks[0],
    )
    sides = [
        _side(part, next((n for n in part.of("NUMBER") if any(n is level for level in levels)), None)) for part in parts
    ]
    sides = _with_modifiers(phrase, parts, sides, levels)
    if len(sides) == 1:
        sides *= 2
    shared = next((side for side in sides if side.key in {skill.value for skill in phrase.of("SKILL")}), None)
    default = (
        replace(Check(), key=shared.key, name=shared.name)
        if shared
        else Check(key="st" if phrase.has("of_strength") else "")
    )
    sides = [side if side.key else replace(side, key=default.key, name=default.name) for side in sides]
    times = [measure.value[1] for measure in phrase.of("MEASURE") if measure.value[0] == "time"]
    kind = contest_kind(phrase)
    return Contest(kind, tuple(sides), times[0] if times and kind == "regular" else None)


def _parts(phrase: Phrase, levels: list[Token]) -> list[Phrase]:
    """One stretch for each side, cut at the strongest separator between one side's anchor and the next."""
    anchors = levels
    if len(levels) < 2:
        against = phrase.of("AGAINST")
        named = [c for c in phrase.chunks if c.type in ("CHARACTER", "SKILL") or any(c is level for level in levels)]
        if len(against) == 1:
            sides = [[c for c in named if c.at < against[0].at][-1:], [c for c in named if c.at > against[0].at][:1]]
            if not sides[0] and sides[1] and sides[1][0].type == "CHARACTER" and against[0].at > phrase.chunks[0].at:
                sides[0] = [phrase.before(against[0])]
            anchors = sides[0] + sides[1]
        else:
            anchors = phrase.of("CHARACTER")
    if len(anchors) < 2:
        return []
    cuts = [_cut(phrase, first, second) for first, second in pairwise(anchors)]
    return [phrase.part(phrase.span(a, b)) for a, b in pairwise([phrase.chunks[0].at, *cuts, phrase.chunks[-1].at + 1])]


def _cut(phrase: Phrase, first: Token, second: Token) -> int:
    between = phrase.span(first.at + 1, second.at)
    for kind in _SEPARATORS:
        found = [chunk for chunk in between if chunk.type == kind]
        if found:
            # A modifier in a clause of its own stays with the side before it.
            modifiers = [m for m in between if m.type == "MODIFIER" and m.clause != second.clause]
            later = [chunk for chunk in found if not modifiers or chunk.at > modifiers[-1].at]
            if later or kind == "AGAINST":
                return (later or found)[0].at
    numbered = [chunk for chunk in between if chunk.type in ("MODIFIER", "CLOSE")]
    return (numbered[-1] if numbered else first).at + 1


def _side(part: Phrase, level: Token | None) -> Check:
    character = next(iter(part.of("CHARACTER")), None)
    if level is not None:
        name = [
            chunk for chunk in _side_name(part, level) if not part.marks(chunk, *CONTEST_CUES, "me", "both", "odds")
        ]
    else:
        name = part.of("SKILL")[:1]
    while name and name[0].type in LINKS:
        name.pop(0)
    skill = next((chunk for chunk in name if chunk.type == "SKILL"), None)
    return Check(
        name=part.quote(name[0], name[-1]) if name else "",
        key=skill.value if skill else key_of(part, name),
        level=whole_number(part, level) if level is not None else None,
        who=character.value if character else "",
    )


def _side_name(part: Phrase, level: Token) -> list[Token]:
    """ "orco FO 14" keeps the orc, so that the reply can tell two FO apart."""
    name = name_by_level(part, level)
    if name and name[0].type == "SKILL":
        owner = part.before(name[0])
        if owner.type == "WORD" and part.before(owner).type != "WORD":
            return [owner, *name]
    return name if len(name) <= 4 else name[-1:]


def _with_modifiers(phrase: Phrase, parts: list[Phrase], sides: list[Check], levels: list[Token]) -> list[Check]:
    """A modifier said after all the sides belongs to whoever its clause names: "..., io ho -2"."""
    found: list[list[Modifier]] = [[] for _ in sides]
    for at, part in enumerate(parts):
        named = {chunk.at for level in levels for chunk in (level, level.label) if chunk}
        named |= {chunk.at for chunk in part.chunks if part.marks(chunk, *CONTEST_CUES)}
        modifiers, _ = read_modifiers(part, named)
        for chunk, modifier in zip(part.of("MODIFIER"), modifiers, strict=True):
            for owner in _owners(phrase, parts, at, chunk, levels):
                names_the_side = part.before(chunk).type == "LINK" and " " not in modifier.reason
                found[owner].append(replace(modifier, reason="") if names_the_side else modifier)
    return [replace(side, modifiers=tuple(modifiers)) for side, modifiers in zip(sides, found, strict=True)]


def _owners(phrase: Phrase, parts: list[Phrase], at: int, modifier: Token, levels: list[Token]) -> list[int]:
    if phrase.has_in_clause(modifier, "both") and (
        not levels or modifier.at > levels[-1].at or modifier.at < levels[0].at
    ):
        return list(range(len(parts)))
    if not levels or at < len(parts) - 1 or modifier.at < levels[-1].at or len(parts) == 1:
        return [at]
    # The words between the last level, or the modifier before this one, and the end of this one's clause.
    previous = max((c.at for c in phrase.chunks if c.at < modifier.at and c.type in ("MODIFIER", "NUMBER")), default=0)
    clause = [c for c in phrase.clause_of(modifier) if c.at > previous]
    lead_in = [c for c in clause if c.at < modifier.at]
    subject = lead_in or ([] if modifier.clause == levels[-1].clause else clause)
    names = {c.word for c in subject if c.type in ("WORD", "CHARACTER", "SKILL") and c.word not in phrase.words.common}
    for index, part in enumerate(parts):
        level = next((c for c in part.chunks if any(c is level for level in levels)), EDGE)
        if names & {chunk.word for chunk in part.chunks if chunk.clause == level.clause and chunk.at < level.at}:
            return [index]
    if subject and not phrase.has_between(subject[0].start, subject[-1].end, "other"):
        if phrase.has_between(phrase.before(subject[0]).end, subject[-1].end, "me"):
            mine = [i for i, part in enumerate(parts) if part.has_between(0, levels[i].end, "me")]
            return mine[:1] or [0]
        if phrase.has_between(subject[0].start, subject[-1].end, "first"):
            return [0]
    if any(stop.word != "\n" and levels[-1].at < stop.at < modifier.at for stop in phrase.of("STOP")) and not (
        phrase.has_in_clause(modifier, "other")
    ):
        raise Doubt(Unclear("contest_sides", phrase.quote_around(modifier)))
    return [at]
