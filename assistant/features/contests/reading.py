"""Reads a contest: each side's name, level and modifiers."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from assistant.features.contests.sides import CONTEST_CUES, is_resisted, opposes_two_sides, side_levels, side_parts
from assistant.features.contests.values import Contest
from assistant.language.doubt import Doubt
from assistant.language.frames import Candidate, Command, Frame, Reading, Subject, attempt
from assistant.language.phrase import LINKS, Phrase
from assistant.language.scanner import Token
from assistant.language.slots.levels import best_level, refuse_leftovers, whole_number
from assistant.language.slots.modifiers import read_modifiers
from assistant.language.slots.names import key_of, name_by_level
from assistant.model.intent import Unclear
from assistant.model.requests import Challenge, Check, Modifier
from assistant.replies.writer import later

_LONGEST_NAME = 4


def contest_kind(phrase: Phrase) -> Literal["quick", "regular"]:
    is_said = phrase.command == "contest" and phrase.has("slow")
    return (
        "regular"
        if is_said or phrase.has("regular") or (phrase.has("of_strength") and not phrase.has("quick"))
        else "quick"
    )


def read_contest(phrase: Phrase) -> Contest | None:
    levels = side_levels(phrase)
    names, skills = phrase.of("CHARACTER"), skill_chunks(phrase)
    if len(names) == len(skills) == 2 and names[1].at < skills[0].at and not phrase.holds("MODIFIER") and not levels:
        # "Ilde e Grog lottano, FO contro DE"
        checks = (
            Check(phrase.quote(skill), skill.value, who=name.value) for name, skill in zip(names, skills, strict=True)
        )
        return Contest(contest_kind(phrase), tuple(checks))
    parts = side_parts(phrase, levels)
    same_for_both = not parts and len(levels) == 1 and phrase.has("both")
    if not parts and not same_for_both:
        return None
    parts = parts or [phrase]
    refuse_leftovers(phrase, [n for n in phrase.of("NUMBER") if n not in levels], (levels or phrase.chunks)[0])
    modifiers = _modifiers_by_side(phrase, parts, levels)
    sides = [replace(_side(part, levels), modifiers=tuple(own)) for part, own in zip(parts, modifiers, strict=True)]
    kind, times = contest_kind(phrase), phrase.measures("time")
    round_seconds = times[0].value[1] if times and kind == "regular" else None
    return Contest(kind, _with_shared_skill(phrase, sides * 2 if same_for_both else sides), round_seconds)


def skill_chunks(part: Phrase) -> list[Token]:
    """The skills named, leaving out the "wrestling" of "arm wrestling"."""
    return [skill for skill in part.of("SKILL") if not part.marks(skill, *CONTEST_CUES)]


def _side(part: Phrase, levels: list[Token]) -> Check:
    level = next((number for number in part.of("NUMBER") if number in levels), None)
    name = _side_name(part, level) if level else skill_chunks(part)[:1]
    skills = [chunk for chunk in name if chunk.type == "SKILL"]
    return Check(
        name=part.quote(*name),
        key=key_of(part, skills[:1] or name),
        level=whole_number(part, level) if level else None,
        who=next((character.value for character in part.of("CHARACTER")), ""),
    )


def _side_name(part: Phrase, level: Token) -> list[Token]:
    """ "orco FO 14" keeps the orc, so that the reply can tell two FO apart."""
    name = name_by_level(part, level)
    if name and name[0].type == "SKILL":
        owner = part.before(name[0])
        name = [owner, *name] if owner.type == "WORD" and part.before(owner).type != "WORD" else name
    name = [chunk for chunk in name if not part.marks(chunk, *CONTEST_CUES, "me", "both", "odds")]
    while name and name[0].type in LINKS:
        name.pop(0)
    return name if len(name) <= _LONGEST_NAME else name[-1:]


def _with_shared_skill(phrase: Phrase, sides: list[Check]) -> tuple[Check, ...]:
    """In "confronto di FO tra Mirtilla e Bruno" one skill serves all; arm wrestling is on Strength."""
    skills = {skill.value for skill in skill_chunks(phrase)}
    implied = Check(key="st" if phrase.has("of_strength") else "")
    shared = next((side for side in sides if side.key in skills), implied)
    return tuple(side if side.key else replace(side, key=shared.key, name=shared.name) for side in sides)


def _modifiers_by_side(phrase: Phrase, parts: list[Phrase], levels: list[Token]) -> list[list[Modifier]]:
    found: list[list[Modifier]] = [[] for _ in parts]
    taken = {chunk for level in levels for chunk in (level, level.label) if chunk}
    taken |= {
        *phrase.of("AGAINST"),
        *phrase.of("CHARACTER"),
        *(skill for part in parts for skill in part.of("SKILL")[:1]),
    }
    taken |= {chunk for chunk in phrase.chunks if chunk.type != "MODIFIER" and phrase.marks(chunk, *CONTEST_CUES)}
    for at, part in enumerate(parts):
        for chunk, modifier in zip(part.of("MODIFIER"), read_modifiers(part, taken)[0], strict=True):
            only_names_a_side = part.before(chunk).type == "LINK" and " " not in modifier.reason
            for owner in _owners(phrase, parts, levels, chunk) or [at]:
                found[owner].append(replace(modifier, reason="") if only_names_a_side else modifier)
    return found


def _owners(phrase: Phrase, parts: list[Phrase], levels: list[Token], modifier: Token) -> list[int]:
    """A modifier said after all the sides belongs to whoever its clause names: "..., io ho -2"."""
    among_the_sides = bool(levels) and levels[0].at < modifier.at < levels[-1].at
    if phrase.has_in_clause(modifier, "both") and not among_the_sides:
        return list(range(len(parts)))
    if len(levels) != len(parts) or len(parts) == 1 or modifier.at < levels[-1].at:
        return []
    subject = _subject_of(phrase, modifier, levels[-1])
    names = {_name(phrase, chunk) for chunk in subject} - {""}
    for at, level in enumerate(levels):
        if names & {_name(phrase, chunk) for chunk in parts[at].clause_of(level) if chunk.at < level.at}:
            return [at]
    start, end = (phrase.before(subject[0]).end, subject[-1].end) if subject else (0, 0)
    if phrase.has_between(start, end, "other"):
        return []
    if phrase.has_between(start, end, "me"):
        return [next((at for at, part in enumerate(parts) if part.has_between(0, levels[at].end, "me")), 0)]
    if phrase.has_between(start, end, "first"):
        return [0]
    if any(chunk.type == "STOP" and chunk.word != "\n" for chunk in phrase.between(levels[-1], modifier)):
        raise Doubt(Unclear("contest_sides", phrase.quote_around(modifier)))
    return []


def _subject_of(phrase: Phrase, modifier: Token, last_level: Token) -> list[Token]:
    """The words of its clause that lead up to it; or, in a clause that it opens, those that follow."""
    numbers = (*phrase.of("MODIFIER"), *phrase.of("NUMBER"))
    previous = max(number.at for number in numbers if number.at < modifier.at)
    clause = [chunk for chunk in phrase.clause_of(modifier) if chunk.at > previous]
    lead_in = [chunk for chunk in clause if chunk.at < modifier.at]
    return lead_in or ([] if modifier.clause == last_level.clause else clause)


def _name(phrase: Phrase, chunk: Token) -> str:
    if chunk.type in ("CHARACTER", "SKILL"):
        return str(chunk.value)
    return chunk.word if chunk.type == "WORD" and chunk.word not in phrase.words.common else ""


def _without_the_story(phrase: Phrase) -> Phrase:
    """The sword of "gli punto la spada alla gola. Intimidire contro Volontà" is no side's skill."""
    joints = phrase.of("AGAINST")
    if len(joints) != 1 or phrase.before(joints[0]).type != "SKILL" or phrase.command:
        return phrase
    sentence = phrase.sentence_of(joints[0])
    outside = [each.type for each in phrase.chunks if each not in sentence.chunks]
    return sentence if "SKILL" in outside and {"NUMBER", "MODIFIER", "CHARACTER"}.isdisjoint(outside) else phrase


def _contests(phrase: Phrase) -> Iterator[Candidate]:
    is_named = (phrase.has(*CONTEST_CUES) and not phrase.has("crushing")) or phrase.command in ("contest", "challenge")
    if not is_named and not opposes_two_sides(phrase):
        return
    phrase = _without_the_story(phrase)
    levels, names = side_levels(phrase), phrase.of("CHARACTER")

    def fill() -> Contest:
        if not is_named and not phrase.holds("SKILL", "WORD", "CHARACTER"):
            kinds = tuple(phrase.words.spelling("terms", kind) for kind in ("quick", "regular"))
            raise Doubt(Unclear("contest_kind", phrase.quote(*phrase.chunks), ("", phrase.text), kinds))
        if contest := read_contest(phrase):
            return contest
        raise Doubt(Unclear("contest_sides", phrase.quote_around((levels or names or phrase.chunks)[0])))

    if levels or names or is_resisted(phrase) or (is_named and len(skill_chunks(phrase)) > 1):
        used = [*phrase.marked(*CONTEST_CUES), *phrase.of("AGAINST"), *levels, *names, *phrase.of("SKILL")]
        traits = [f"named {is_named}", f"levels {min(len(levels), 3)}", f"characters {min(len(names), 3)}"]
        traits += ["resisted"] * is_resisted(phrase)
        yield attempt("roll.contest", [*used, *phrase.of("MODIFIER"), *phrase.of("ROLL")], traits, fill)


def _challenges(phrase: Phrase) -> Iterator[Candidate]:
    """ "sfido Bruno a braccio di ferro, FO 13": the other side rolls for themselves."""
    players = phrase.context.players
    rivals = [chunk for chunk in phrase.chunks if chunk.type == "CHARACTER" or chunk.word in players]
    for rival in rivals[:2] or (phrase.of("WORD")[:1] if phrase.command else []):
        against = next((chunk.at for chunk in phrase.of("AGAINST") if chunk.at > rival.at), None)
        mine = _own_side(phrase.part(phrase.span(0, against)))
        theirs = _own_side(phrase.part(phrase.span(against + 1))) if against else Check()
        if not mine.key and phrase.has("of_strength"):
            mine = replace(mine, key="st")
        if (mine.key or mine.level is not None) and len(rivals) < 2 + phrase.has("challenge"):
            theirs = theirs if theirs.key else replace(theirs, key=mine.key, name=mine.name)
            who = rival.value if rival.type == "CHARACTER" else players.get(rival.word, phrase.quote(rival))
            used = [*phrase.marked("challenge", *CONTEST_CUES), rival, *phrase.of("SKILL"), *phrase.of("NUMBER")]
            subject = Subject("called", who, rival, phrase.context.standing(who))
            yield Candidate(
                "challenge", Challenge(contest_kind(phrase), mine, replace(theirs, who=who)), used, (), subject
            )


def _own_side(part: Phrase) -> Check:
    if not part.chunks:
        return Check()
    level, _ = best_level(part)
    name = skill_chunks(part)[:1]
    modifiers, _ = read_modifiers(part, {*name, *part.of("CHARACTER")})
    return Check(part.quote(*name), key_of(part, name), whole_number(part, level) if level else None, modifiers)


READING = Reading(
    frames=[
        Frame(
            "roll.contest",
            "contest | quick | regular | of_strength | AGAINST",
            _contests,
            commands=["roll", "secret", "contest", "challenge"],
        ),
        Frame("challenge", "challenge | of_strength | contest | quick", _challenges, commands=["challenge"]),
    ],
    commands={
        "contest": Command(later("/contest DX 12 vs DX 14")),
        "challenge": Command(later("/challenge Mirtilla ST 12")),
    },
)
