"""Chooses which kind of request a Phrase is, and has it read."""

from assistant.language.game.checks import ReadCheck, best_level
from assistant.language.game.contests import CONTEST_CUES, read_contest, sets_skills_against, side_levels
from assistant.language.game.doubt import Doubt
from assistant.language.game.levels import HIGHEST_USUAL_LEVEL, Evidence
from assistant.language.game.lookups import read_lookup
from assistant.language.game.mood import asks_something, is_question, live_verbs
from assistant.language.game.odds import read_odds, read_verdict
from assistant.language.game.overheard import is_notation, orders_check, orders_d20, orders_dice
from assistant.language.game.phrase import Phrase
from assistant.language.game.rolls import Roll, read_roll_with_check
from assistant.language.game.steps import split_steps
from assistant.language.scanner import Token
from assistant.model.intent import OverLimit, Unclear
from assistant.model.requests import Contest, D20Check, Feat, Request, Several, Step, SuccessRoll
from assistant.rules import limits

_SHORT = 4


def read_request(phrase: Phrase, *, commanded: bool = False) -> Request | None:
    """`commanded` is set after a command such as /tira, which stands for the verb."""
    verbs = live_verbs(phrase)
    if not phrase.addressed:
        return _overheard(phrase, verbs)
    ordered = commanded or any(verb.value != "weak" or not asks_something(phrase) for verb in verbs)
    if not commanded and _wants_odds(phrase, verbs):
        return read_odds(phrase)
    if (contest := _contest(phrase, ordered)) is not None:
        return contest
    if lookup := read_lookup(phrase, ordered=commanded or _orders_plainly(verbs) or _tests_a_skill(phrase, verbs)):
        return lookup
    if not _orders_plainly(verbs) or phrase.has("critical", "margin") and asks_something(phrase):
        if (
            not commanded
            and (asks_something(phrase) or phrase.has("critical", "margin"))
            and (verdict := read_verdict(phrase))
        ):
            return verdict
    if phrase.has(*CONTEST_CUES[:3]):
        return None
    subject = _subject(phrase)
    if not commanded and _only_asks(phrase, verbs, subject):
        return None
    try:
        return _rolls(phrase, None if commanded else verbs)
    except Doubt:
        # Without any sign of a roll, a stray number is only part of a question.
        if commanded or verbs or subject is not None or not phrase.types.isdisjoint(("MODIFIER", "UNSIGNED")):
            raise
        return None


def _wants_odds(phrase: Phrase, verbs: list[Token]) -> bool:
    if not phrase.has("odds"):
        return False
    return (
        phrase.has("asking")
        or not _orders_plainly(verbs)
        or phrase.is_questioned(phrase.chunks[-1])
        and not phrase.has("requesting")
    )


def _orders_plainly(verbs: list[Token]) -> bool:
    return any(verb.value != "weak" for verb in verbs)


def _tests_a_skill(phrase: Phrase, verbs: list[Token]) -> bool:
    return any(phrase.marks(verb, "testing") for verb in verbs) and not phrase.has("asking", "succeeded", "failed")


def _subject(phrase: Phrase) -> Token | None:
    """The chunk that a roll would be about."""
    if "DICE" in phrase.types:
        return phrase.of("DICE")[0]
    level, grade = best_level(phrase)
    return (
        level
        if grade > Evidence.LOOSE
        or "DIE" in phrase.types
        or "SKILL" in phrase.types
        or "MODIFIER" in phrase.types
        or "ROLL" in phrase.types
        else None
    )


def _only_asks(phrase: Phrase, verbs: list[Token], subject: Token | None) -> bool:
    if subject is None:
        # With no number, "posso tirare Furtività al buio?" is about the rules and "mi tiri Furtività?" is not.
        doubts = phrase.has("asking", "explaining", "supposing", "quibble", "obliged")
        short = len(phrase.of("WORD")) <= 2 and bool(verbs) and not phrase.has("permission")
        questioned = asks_something(phrase) and not short
        opens = phrase.marks(phrase.chunks[0], "permission") and not phrase.has("requesting")
        return (
            (doubts and not (verbs and "MODIFIER" in phrase.types))
            or (questioned and not phrase.has("requesting"))
            or opens
        )
    if (
        "TARGET" in phrase.types
        and "NUMBER" not in phrase.types
        and asks_something(phrase)
        and not phrase.has("requesting")
    ):
        return True
    if _orders_plainly(verbs):
        return (
            phrase.has("explaining")
            and asks_something(phrase)
            and not phrase.has("requesting")
            and is_question(phrase, subject)
            and _asks_last(phrase)
        )
    if any(
        phrase.has_between(phrase.before(verb).start, verb.start, "negation")
        for verb in phrase.of("ROLL")
        if verb.value != "weak"
    ):
        return True
    return is_question(phrase, subject)


def _asks_last(phrase: Phrase) -> bool:
    return phrase.cues["explaining"][-1][0] > phrase.of("ROLL")[-1].start


def _contest(phrase: Phrase, ordered: bool) -> Contest | None:
    named = phrase.has(*CONTEST_CUES)
    if not named and not ("AGAINST" in phrase.types and "DICE" not in phrase.types and _opposes(phrase)):
        return None
    about_rules = phrase.has("explaining", "margin", "rolled_already") or any(
        phrase.has_in_clause(level, "supposing") and phrase.is_questioned(level) for level in side_levels(phrase)
    )
    if about_rules and not ordered:
        return None
    if len(side_levels(phrase)) < 2 and asks_something(phrase) and not phrase.has("both", "requesting"):
        return None
    if not named and "SKILL" not in phrase.types and "WORD" not in phrase.types:
        raise Doubt(Unclear("contest_kind", phrase.quote(phrase.chunks[0], phrase.chunks[-1])))
    contest = read_contest(phrase)
    if (
        contest is None
        and phrase.has(*CONTEST_CUES[:3])
        and side_levels(phrase)
        and not phrase.has("asking", "supposing")
    ):
        raise Doubt(Unclear("contest_sides", phrase.quote_around(side_levels(phrase)[0])))
    return contest


def _opposes(phrase: Phrase) -> bool:
    if sets_skills_against(phrase):
        return True
    against = phrase.of("AGAINST")[0]
    skills = [skill.at < against.at for skill in phrase.of("SKILL")]
    return "CHARACTER" in phrase.types and True in skills and False in skills


def _rolls(phrase: Phrase, verbs: list[Token] | None) -> Request | None:
    """`verbs` is None when a command leaves no doubt that a roll is wanted."""
    steps = []
    for part, only_if in split_steps(phrase):
        roll, read = read_roll_with_check(part)
        if roll is None or (not steps and verbs is not None and not _is_wanted(phrase, part, verbs, roll, read)):
            if not steps:
                return None
            raise Doubt(Unclear("what_to_roll", part.quote(part.chunks[0], part.chunks[-1])))
        steps += [Step(roll, only_if)] * _times(part, roll)
    if len(steps) > limits.ROLLS_PER_MESSAGE:
        raise Doubt(OverLimit("rolls"))
    return steps[0].request if len(steps) == 1 else Several(tuple(steps))


def _times(part: Phrase, roll: Roll) -> int:
    """ "tiro Furtività 12 tre volte"."""
    if "MEASURE" not in part.types or not isinstance(roll, SuccessRoll | D20Check):
        return 1
    for measure in part.of("MEASURE"):
        if measure.value[0] == "times" and part.before(measure, ("COMMA", "PREP")).type in (
            "NUMBER",
            "MODIFIER",
            "ROLL",
            "SKILL",
        ):
            return max(1, min(int(measure.value[1]), limits.ROLLS_PER_MESSAGE + 1))
    return 1


def _is_wanted(phrase: Phrase, part: Phrase, verbs: list[Token], roll: Roll, read: ReadCheck | None) -> bool:
    if not phrase.addressed:
        if is_notation(phrase):
            return True
        if "DICE" in part.types and orders_dice(phrase, verbs):
            return True
        if read is not None:
            return orders_check(phrase, verbs, read)
        if "DICE" in part.types:
            return False
        if isinstance(roll, D20Check):
            return orders_d20(phrase, verbs, roll)
        return (
            _orders_plainly(verbs)
            and len(phrase.chunks) <= _SHORT + 2
            and (not isinstance(roll, Feat) or phrase.context.has_sheet)
        )
    words = len(phrase.of("WORD"))
    if read is None:
        unnumbered = "DICE" not in part.types and "MODIFIER" not in part.types and "NUMBER" not in part.types
        if isinstance(roll, Feat):
            return bool(verbs) or (words <= _SHORT and phrase.context.has_sheet)
        return bool(verbs) or not unnumbered or words == 0
    if read.level is None:
        return (
            read.known
            and (
                bool(verbs)
                and (words <= _SHORT or _orders_plainly(verbs))
                or words == 0
                or (bool(read.check.modifiers) or phrase.context.has_sheet)
                and words <= _SHORT - 1
            )
        ) or (_orders_plainly(verbs) and words <= _SHORT and _is_all_that_is_said(phrase, read))
    if read.evidence == Evidence.SKILLED or read.known or read.check.hyphenated or _orders_plainly(verbs):
        return True
    if not 3 <= abs(read.level.value) <= HIGHEST_USUAL_LEVEL:
        return False
    return (
        bool(read.check.modifiers)
        or read.evidence == Evidence.AIMED
        or (read.evidence == Evidence.NAMED and words <= _SHORT)
        or (bool(verbs) and bool(read.name))
        or (phrase.has("requesting") and "DIE" in phrase.types)
    )


def _is_all_that_is_said(phrase: Phrase, read: ReadCheck) -> bool:
    """ "tiro Katana al buio" asks for a level; "valutazione dell'azione, ripasso veloce" does not."""
    one_clause = read.name[0].clause == phrase.chunks[-1].clause and not asks_something(phrase)
    return (
        bool(read.check.modifiers)
        or phrase.has("requesting")
        or (one_clause and phrase.before(read.name[0]).type != "OF")
        or phrase.text[read.name[0].start].isupper()
    )


def _overheard(phrase: Phrase, verbs: list[Token]) -> Request | None:
    if phrase.has(*CONTEST_CUES) or (
        verbs and "AGAINST" in phrase.types and "DICE" not in phrase.types and _opposes(phrase)
    ):
        if _declares_contest(phrase, verbs) and (contest := read_contest(phrase)):
            return contest
        if phrase.has(*CONTEST_CUES[:3]):
            return None
    if phrase.has("odds") and phrase.has("asking"):
        return None
    if phrase.has("feat:act") and not _orders_plainly(verbs) and _declares_feat(phrase):
        lookup = read_lookup(phrase, ordered=_tests_a_skill(phrase, verbs))
        if isinstance(lookup, Feat) and lookup.played:
            return lookup
    if not verbs and not is_notation(phrase):
        return None
    try:
        return _rolls(phrase, verbs)
    except Doubt:
        if _is_plainly_a_roll(phrase, verbs):
            raise
        return None


def _is_plainly_a_roll(phrase: Phrase, verbs: list[Token]) -> bool:
    """Only then is a doubt worth interrupting the table for."""
    if "DICE" in phrase.types:
        return is_notation(phrase) or orders_dice(phrase, verbs)
    skilled = best_level(phrase)[1] == Evidence.SKILLED
    return _orders_plainly(verbs) and (skilled or ("MODIFIER" in phrase.types and "NUMBER" in phrase.types))


def _declares_contest(phrase: Phrase, verbs: list[Token]) -> bool:
    levels = side_levels(phrase)
    if len(levels) < 2 and "CHARACTER" not in phrase.types and not (levels and phrase.has("both")):
        return False
    if not phrase.has(*CONTEST_CUES):
        return _orders_plainly(verbs) and "SKILL" in phrase.types
    start, end = min(span for cue in CONTEST_CUES for span in phrase.cues.get(cue, ()))
    name = next(chunk for chunk in phrase.chunks if chunk.end > start)
    clause = phrase.clause_of(name)
    opening = phrase.before(clause[0]).end
    last = levels[-1].end if levels else end
    if phrase.has_between(opening, start, "negation", "supposing", "asking") or phrase.has("reported"):
        return False
    if phrase.has_between(opening, max(last, clause[-1].end), "past", "another_time") and not _orders_plainly(verbs):
        return False
    if phrase.has("quick", "regular"):
        return not (phrase.has("explaining", "odds") and asks_something(phrase))
    game_terms = not phrase.types.isdisjoint(("SKILL", "CHARACTER"))
    return game_terms or (phrase.has("of_strength") and (bool(verbs) or "AGAINST" in phrase.types))


def _declares_feat(phrase: Phrase) -> bool:
    """A feat is only taken up unasked when it comes with game statistics."""
    stated = any(
        number.label and (number.label.type == "SKILL" or number.label.value in ("move", "basic_lift"))
        for number in phrase.of("NUMBER")
    )
    first = phrase.after(phrase.chunks[0]) if phrase.chunks[0].type == "CHARACTER" else phrase.chunks[0]
    # From someone with a sheet, a message that is only the feat: "nuoto per 5 minuti".
    short = len(phrase.of("WORD")) <= _SHORT and phrase.chunks[-1].clause == first.clause
    stated = stated or (
        short
        and phrase.marks(first, "feat:act")
        and not phrase.has("errand")
        and (first.at > 0 or phrase.context.has_sheet)
    )
    return stated and "MEASURE" in phrase.types and not phrase.has("past", "another_time", "supposing", "negation")
