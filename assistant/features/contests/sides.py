"""Cuts a contest into one stretch for each side."""

from itertools import pairwise

from assistant.language.phrase import EDGE, Phrase, is_firm, label_of
from assistant.language.scanner import Token
from assistant.language.slots.levels import LOWEST_USUAL_LEVEL, Evidence, evidence
from assistant.rules.character import PRIMARY, SENSES

NAMED_CONTESTS = ("quick", "regular", "of_strength")
CONTEST_CUES = (*NAMED_CONTESTS, "contest")
# From the surest sign that one side ends and another begins.
_SEPARATORS = ("AGAINST", "STOP", "COMMA", "AND", "BUT", "SYMBOL", "SIGN", "THEN")
_LONGEST_OWNER = 2
_RESISTING = frozenset(
    {*PRIMARY, *SENSES, "will", "per", "wisdom", "insight", "athletics", "acrobatics", "deception", "detect lies"}
    | {"observation", "stealth", "merchant", "psychology", "acting", "fast talk", "wrestling", "gambling"}
)
_RUN_ON_LEVELS = range(6, 21)


def opposes_two_sides(phrase: Phrase) -> bool:
    """ "Furtività 12 contro Percezione 11" is a contest without saying so."""
    if not phrase.holds("AGAINST") or phrase.holds("DICE"):
        return False
    levels = [number for number in phrase.of("NUMBER") if _may_be_a_level(phrase, number)]
    for against in phrase.of("AGAINST"):
        left = [level for level in levels if level.at < against.at]
        right = [level for level in levels if level.at > against.at]
        if left and right and label_of(right[0]) != "TARGET":
            # "Furtività 12 -2, tiro contro 10" only works out the effective skill.
            effective = left[-1].value + sum(modifier.value for modifier in phrase.of("MODIFIER"))
            return right[0].label is not against or right[0].value != effective
    sides = {skill.at < phrase.of("AGAINST")[0].at for skill in phrase.of("SKILL")}
    rivals = {character.at < phrase.of("AGAINST")[0].at for character in phrase.of("CHARACTER")}
    if phrase.after(phrase.of("AGAINST")[0]).type == "OF" and sides == {True} and False in rivals:
        return True  # "la mia Atletica contro quella dell'Orco"
    return (bool(rivals) and len(sides) == 2) or (len(rivals) == 2 and bool(sides)) or is_resisted(phrase)


def is_resisted(phrase: Phrase) -> bool:
    """ "Intimidire contro la sua Volontà", "Stealth against the guard's Perception": never a plain roll."""
    if len(phrase.of("AGAINST")) != 1 or phrase.holds("DICE"):
        return False
    against = phrase.of("AGAINST")[0]
    theirs = phrase.after(against, ("WORD", "CHARACTER"))
    has_two_skills = theirs.type == "SKILL" and any(skill.at < against.at for skill in phrase.of("SKILL"))
    if not has_two_skills or theirs.at - against.at > _LONGEST_OWNER + 1 or theirs.value not in _RESISTING:
        return False
    is_owned = phrase.before(theirs) is not against or phrase.after(theirs).type == "OF"
    return is_owned or phrase.has_between(against.end, theirs.start, "other")


def side_levels(phrase: Phrase) -> list[Token]:
    """Any number of a usual size may be a side's, as sides often go unnamed; narration before the contest is not."""
    opening = phrase.first_marked(*CONTEST_CUES).start
    levels = [number for number in phrase.of("NUMBER") if _may_be_a_level(phrase, number)]
    # In "Nives 14 sicario 12" the first level looks like a count of the next name.
    run_on = [
        number
        for number in phrase.of("NUMBER")
        if number.start > opening and number.value in _RUN_ON_LEVELS and number.lead in ("", "my")
        if len(levels) < 2 or (number.at < levels[-1].at and _parts_two_names(phrase, number))
    ]
    levels = [number for number in phrase.of("NUMBER") if number in levels or number in run_on]
    later = [number for number in levels if number.start > opening]
    return later if len(later) >= 2 else levels


def side_parts(phrase: Phrase, levels: list[Token]) -> list[Phrase]:
    anchors = levels if len(levels) >= 2 else _named_sides(phrase, levels)
    if len(anchors) < 2:
        return []
    # In "vi buttate sul pugnale: DE contro DE" what comes before the colon is story.
    colon = next((each.at for each in phrase.of("COLON") if each.at < anchors[0].at), 0)
    is_story = all(each.type not in ("CHARACTER", "MODIFIER", "NUMBER") for each in phrase.span(0, colon))
    has_its_skill = any(each.type == "SKILL" for each in phrase.span(colon, anchors[0].at + 1))
    verbs = [each for each in phrase.of("ROLL") if is_firm(each) and phrase.before(each).type == "STOP"]
    opening = next((each.at for each in verbs if each.at < anchors[0].at and not phrase.context.is_gm), 0)
    cuts = [
        opening or (colon if is_story and has_its_skill else 0),
        *(_cut(phrase, first, second) for first, second in pairwise(anchors)),
        None,
    ]
    return [phrase.part(phrase.span(first or 0, last)) for first, last in pairwise(cuts)]


def _may_be_a_level(phrase: Phrase, number: Token) -> bool:
    grade = evidence(phrase, number)
    return grade == Evidence.SKILLED or (grade > Evidence.STORY and number.value >= LOWEST_USUAL_LEVEL)


def _parts_two_names(phrase: Phrase, number: Token) -> bool:
    after_a_name = not number.label and (phrase.before(number).type in ("WORD", "CHARACTER") or number.lead == "my")
    return after_a_name and phrase.after(number, ("WORD", "LINK", "AT")).type in ("NUMBER", "SKILL")


def _named_sides(phrase: Phrase, levels: list[Token]) -> list[Token]:
    """Sides whose levels are on sheets: what stands either side of "contro", or else the characters named."""
    characters = phrase.of("CHARACTER")
    if len(phrase.of("AGAINST")) != 1:
        # In "braccio di ferro con Orco" and "chance di battere Orco" the first side is the sender.
        rival = len(characters) == 1 and phrase.marks(phrase.before(characters[0]), "rival")
        if len(characters) == len(levels) == 1 and levels[0].clause != characters[0].clause:
            return sorted([*characters, *levels], key=lambda chunk: chunk.at)  # Only one side has a sheet.
        return [phrase.before(characters[0]), *characters] if rival else characters
    against = phrase.of("AGAINST")[0]
    named = [chunk for chunk in phrase.chunks if chunk.type in ("CHARACTER", "SKILL") or chunk in levels]
    right = next((chunk for chunk in named if chunk.at > against.at), EDGE)
    # In "braccio di ferro contro Orco" the first side is the sender.
    sender = phrase.before(against) if right.type == "CHARACTER" else EDGE
    left = next((chunk for chunk in reversed(named) if chunk.at < against.at), sender)
    return [side for side in (left, right) if side is not EDGE]


def _cut(phrase: Phrase, first: Token, second: Token) -> int:
    between = phrase.between(first, second)
    # A modifier in a clause of its own stays with the side before it.
    kept = max((c.at for c in between if c.type == "MODIFIER" and c.clause != second.clause), default=0)
    for kind in _SEPARATORS:
        found = [chunk for chunk in between if chunk.type == kind]
        later = [chunk for chunk in found if chunk.at > kept]
        if later or (found and kind == "AGAINST"):
            return (later or found)[0].at
    numbered = [chunk for chunk in between if chunk.type in ("MODIFIER", "CLOSE")]
    return (numbered[-1] if numbered else first).at + 1
