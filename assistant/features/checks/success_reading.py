"""Reads a success roll that is named."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.features.checks.d20_reading import is_a_bare_bonus, is_a_save
from assistant.features.contests.sides import is_resisted
from assistant.features.dice.reading import comparison_of, summed_terms
from assistant.language.doubt import Doubt
from assistant.language.evidence import bucket
from assistant.language.frames import Candidate, attempt
from assistant.language.phrase import BREAKS, Phrase, doubt_about, label_of
from assistant.language.scanner import Token
from assistant.language.skills import keys_of
from assistant.language.slots.checks import Named, plainest_name, read_check, with_hyphen
from assistant.language.slots.levels import Evidence, best_level, counts_things, is_usual
from assistant.language.slots.modifiers import edge_of
from assistant.language.slots.names import is_on, key_of, party_sheets, sheet_in_question, widened
from assistant.model.intent import Unclear
from assistant.model.requests import SuccessRoll
from assistant.model.sheet import Sheet
from assistant.rules.character import ATTRIBUTES
from assistant.rules.expression import Dice, Number

_MOST_NAMES = 5
_WITH_A_NAME = {"MODIFIER", "NUMBER", "AT", "OF", "LINK", "PREP", "UNDER", "AGAINST", "CHARACTER"}
_IN_A_REASON = {"PREP", "UNDER", "OF", "WORD", "MODIFIER"}
_LONGEST_REASON = 4
_ANOTHER_REQUEST = (
    "everyone",
    "each",
    "retry",
    "until",
    "until_success",
    "that_roll",
    "amend",
    "odds",
    "d20",
    "advantage",
    "disadvantage",
    "real_dice",
)


def checks(phrase: Phrase) -> Iterator[Candidate]:
    if phrase.holds("DICE") and not rolls_under(phrase):
        return
    sheet, plainest = sheet_in_question(phrase), plainest_name(phrase)
    if sheet and sheet.system == "d20" and (edge_of(phrase) or (phrase.holds("TARGET") and phrase.holds("NUMBER"))):
        return
    names_a_class = any(phrase.marks(each, "d20") for each in phrase.of("TARGET")) and phrase.holds("NUMBER")
    if names_a_class and sheet is None and {each.system for each in party_sheets(phrase)} == {"d20"}:
        return
    if is_a_save(phrase) or is_a_bare_bonus(phrase) or is_resisted(phrase):
        return
    if sheet and sheet.system == "d20" and _gives_a_character_level(phrase, plainest):
        plainest = Named(plainest.name)
    names = [plainest] if plainest.level or plainest.name else []
    if sheet or phrase.context.is_gm:
        # The level is on a sheet, so any skill named may be the one, and the numbers may be story.
        others = (with_hyphen(phrase, widened(phrase, skill)) for skill in phrase.of("SKILL")[:_MOST_NAMES])
        names += [each for each in others if each.name != plainest.name or plainest.evidence == Evidence.LOOSE]
    for named in names:
        key = key_of(phrase, named.name)
        if _may_be_rolled(phrase, named, is_on(sheet, key)) and not (
            key == "attack" and not named.level and not (sheet and sheet.system == "d20")
        ):
            yield check_candidate(
                f"roll.check.{'ordered' if phrase.holds('ROLL', 'DICE') else 'bare'}",
                phrase,
                named,
                [f"plainest {named is plainest}", *traits_of(phrase, named, sheet)],
            )


def _gives_a_character_level(phrase: Phrase, named: Named) -> bool:
    """ "sono di livello 3, tiro Percezione": at a d20 table it is nothing to roll against."""
    level, name = named.level, named.name
    return bool(level and name and label_of(level) == "LEVEL" and level.clause < name[0].clause)


def plain_order(phrase: Phrase) -> Iterator[Candidate]:
    """ "tiro Scassinare 9 al buio -5" to the assistant, and nothing else: the commonest request is not weighed."""
    if len(phrase.chunks) < 3 or phrase.has(*_ANOTHER_REQUEST):
        return
    verb, name, level, *rest = phrase.chunks
    is_a_skill = (
        name.value not in keys_of("d20")
        if name.type == "SKILL"
        else name.type == "WORD" and phrase.is_capitalised(name) and not phrase.words.knows(name.word)
    )
    is_an_order = (
        verb.type == "ROLL" and verb.value == "now" and is_a_skill and level.type == "NUMBER" and is_usual(level)
    )
    is_modified = len(rest) <= _LONGEST_REASON + 1 and all(chunk.type in _IN_A_REASON for chunk in rest)
    if is_an_order and is_modified and (not rest or rest[-1].type == "MODIFIER") and phrase.context.system() != "d20":
        named = Named([name], level, Evidence.SKILLED if name.type == "SKILL" else Evidence.NAMED)
        yield attempt("roll.plain", phrase.chunks, (), lambda: SuccessRoll(read_check(phrase, named)))


def _may_be_rolled(phrase: Phrase, named: Named, is_on_sheet: bool) -> bool:
    """A word beside a number is not a skill, and saying what one does is not asking for a roll."""
    if named.name and named.name[0].value in ATTRIBUTES and phrase.marks(phrase.after(named.name[0]), "based_on"):
        return False  # "DX-based First Aid"
    if named.name and not named.known:
        previous = phrase.before(named.name[0])
        if named.level and previous.type == "NUMBER" and previous.end == named.name[0].start:
            return False  # "4wod8" is another tool's notation.
        if not (named.level or phrase.addressed) and all(map(phrase.is_mended, phrase.of("ROLL"))):
            return False  # "Tito Livio" is no slip for "tiro Livio".
    if phrase.command or phrase.holds("ROLL", "DICE", "DIE") or phrase.has("real_dice"):
        return True
    goes_on = "THEN" in phrase.tagged.labels()
    if named.level and (phrase.has_between(0, named.level.start, "should_be") or _is_no_name(phrase, named)):
        return False
    if named.known:
        is_a_means = is_on_sheet and phrase.before(named.name[0]).value == "with"  # "con gli arnesi da scasso"
        is_a_name = (named.name[0].lead != "the" or is_a_means) and len(named.name) == 1
        return (
            phrase.addressed
            or phrase.holds("MODIFIER")
            or goes_on
            or (phrase.marks(named.name[0], "testing") and phrase.context.has_sheet)  # "Fright Check"
            or named.evidence == Evidence.SKILLED
            or ((is_on_sheet or phrase.context.is_gm) and is_a_name)
        )
    if not named.level or not (phrase.addressed or goes_on):
        return False
    clause = phrase.clause_of(named.level)
    stands_alone = all(
        chunk in named.name or chunk.type in _WITH_A_NAME for chunk in clause if chunk.at < named.level.at
    )
    if phrase.before(named.level).type == "OPEN":
        return False  # "Curiosità (12)" is an entry of a sheet.
    return (
        named.evidence >= Evidence.AIMED
        or phrase.holds("MODIFIER")
        or (stands_alone and bool(named.name) and not counts_things(phrase, named.level))
    )


def _is_no_name(phrase: Phrase, named: Named) -> bool:
    """Nothing has a level to roll under where the sheet is d20."""
    sheet = sheet_in_question(phrase)
    return not named.known and sheet is not None and sheet.system == "d20"


def traits_of(phrase: Phrase, named: Named, sheet: Sheet | None) -> list[str]:
    key, level = key_of(phrase, named.name), named.level
    name = "unnamed" if not named.name else "known" if named.known else "unknown"
    place = "on sheet" if is_on(sheet, key) else "attribute" if key in keys_of("attributes") else "off sheet"
    grade = named.evidence.name if level else "no level"
    verbs = [verb for verb in phrase.of("ROLL") if named.name and verb.clause == named.name[0].clause]
    verb = f"verb {verbs[-1].value}" if verbs else "no verb"
    traits = [name, grade, f"{name} {grade}", f"{name} {grade} {verb}", f"{place} {verb} {phrase.holds('MODIFIER')}"]
    traits += [f"{grade} {place if sheet else 'no sheet'}", f"{name} modified {phrase.holds('MODIFIER')}"]
    if named.name:
        traits += [f"{name} capital {phrase.is_capitalised(named.name[0])}", f"{name} words {len(named.name)}"]
    if named.name and not level and place == "on sheet":
        traits += _traits_of_use(phrase, named.name[0], key)
    if sheet and named.known and not level and place == "off sheet" and phrase.has("untrained"):
        traits += [f"untrained {phrase.holds('ROLL')} {phrase.asks}", *["is set apart"] * phrase.holds("ROLL")]
    if level:
        traits += [
            f"level {bucket(abs(level.value))}",
            f"level lead {level.lead}",
            f"level then {phrase.after(level).type}",
        ]
    return traits


def _traits_of_use(phrase: Phrase, skill: Token, key: str) -> list[str]:
    """How a skill of the sheet stands to the story around it: as its tag, its verb, or what the story suggests."""
    before, after = phrase.before(skill), phrase.after(skill)
    is_a_tag = before.type in BREAKS and after.type in (*BREAKS, "EDGE") and not skill.lead
    is_tried = before.type in ("AT", "OF", "PREP") and phrase.marks(phrase.before(before), "trying")
    is_done = phrase.marks(before, "me") and not skill.lead
    use = "tag" if is_a_tag else "tried" if is_tried else "done" if is_done else "other"
    is_suggested = any(word is not skill for word in phrase.marked(f"act:{key}"))
    is_stated = phrase.is_stated(skill) and not phrase.has("past", "another_time", "later", "planning")
    traits = [f"use {use} stated {is_stated}", f"use {use} suggested {is_suggested} {is_stated}"]
    is_alone = all(each is skill or not is_on(phrase.context.sheet_of(), each.value) for each in phrase.of("SKILL"))
    closes_a_story = is_a_tag and before.type != "AND" and is_stated and is_alone
    traits += [f"use means {is_stated}"] * (before.value == "with" and not skill.lead)
    return [*traits, "is set apart"] if closes_a_story else traits


def check_candidate(label: str, phrase: Phrase, named: Named, traits: list[str], **changes: str) -> Candidate:
    def fill() -> SuccessRoll:
        check = read_check(phrase, named)
        sheet = sheet_in_question(phrase)
        if named.level and sheet and sheet.system == "d20" and not phrase.holds("DICE") and not phrase.context.is_gm:
            target = f"{phrase.words.spelling('tags', 'TARGET')} {check.level}"
            raise doubt_about(phrase, "loose_number", named.level, (f"+{check.level}", target))
        return SuccessRoll(replace(check, **changes))

    used = [*named.chunks, *phrase.of("MODIFIER"), *phrase.of("ROLL"), *phrase.marked("condition")]
    used += [pronoun for verb in phrase.of("ROLL") if phrase.marks(pronoun := phrase.before(verb), "me")]
    numbers = [phrase.quote(named.level)] if named.level else []
    numbers += [f"{chunk.value:+}" for chunk in phrase.of("MODIFIER") if chunk is not named.level]
    command = " ".join(
        [
            "roll",
            changes.get("name") or phrase.quote(*named.name),
            *numbers,
            *map(phrase.quote, phrase.marked("condition")),
        ]
    )
    return attempt(label, used, traits, fill, command)


THREE_D6 = Dice(3, 6)


def rolls_under(phrase: Phrase) -> bool:
    """ "3d6 contro 12" and "Furtività 12, tira tre dadi" are success rolls; "3d6 >= 12" is not."""
    first, *rest = summed_terms(phrase)
    if first.operand != THREE_D6 or not all(isinstance(term.operand, Number) for term in rest):
        return False
    level, grade = best_level(phrase)
    if level is None or not (level.label or is_usual(level)):
        return False
    if grade < Evidence.AIMED and phrase.of("DICE")[0] not in phrase.sentence_of(level).chunks and rest:
        return False  # a number of the story, in an earlier sentence
    if grade < Evidence.SKILLED and phrase.has("damage", "crushing", "highest", "lowest"):
        return False
    if label_of(level) == "TARGET" or (label_of(level) == "COMPARE" and (rest or comparison_of(level) != "<=")):
        return False
    multiplies_or_repeats = phrase.marks(phrase.before(level), "by") or phrase.after(level).word == "#"
    if multiplies_or_repeats and not level.label:
        return False
    if rest:
        # GURPS modifies the level and never the dice, so "3d6+2 contro 12" could be meant either way.
        raise Doubt(Unclear("modifier_sign", phrase.quote(phrase.of("DICE")[0])))
    return True
