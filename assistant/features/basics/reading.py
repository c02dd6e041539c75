"""Reads what leans on an earlier message: answers, repeats and undo."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from assistant.features.basics.amending import corrections, has_own_modifiers, is_no_fix, modifiers_said, waived
from assistant.language.forms import Match
from assistant.language.frames import Candidate, Command, Frame, Reading, SetPhrase, attempt, groups, subjects
from assistant.language.phrase import LINKS, Phrase, is_firm, label_of
from assistant.language.slots.levels import counts_things, refuse_leftovers, whole_number
from assistant.language.slots.modifiers import conditions_in, edge_of
from assistant.model.context import Context
from assistant.model.intent import Intent, Supply, Unclear, Undo
from assistant.model.requests import Again, Consent, Correct
from assistant.play.terms import OneRoll, check_of
from assistant.replies.writer import later

_AROUND_A_NUMBER = LINKS | {"STOP", "CLOSE", "COMMA", "LEVEL", "MODIFIER", "SKILL", "STAT", "UNIT", "BUT"}
_LONGEST_ANSWER = 6
_MOST_LINES_BETWEEN = 3
"""After more talk than this, "anch'io" agrees with someone."""


def _answer(phrase: Phrase) -> Supply | None:
    """ "12", "ho dodici", "SA 11", "5 kg", "12 -2", or "+3" for a d20 bonus."""
    amends = phrase.has("oops") and phrase.holds("LINK")
    if (
        len(phrase.chunks) > _LONGEST_ANSWER
        or not phrase.context.awaits_answer
        or amends
        or (phrase.has("amend", "forgot", "oops") and phrase.holds("MODIFIER"))
    ):
        return None
    amounts = [chunk for chunk in phrase.chunks if chunk.type in ("NUMBER", "MEASURE")]
    modifiers = phrase.of("MODIFIER")
    if not amounts and len(modifiers) == 1:
        amounts, modifiers = modifiers, []
    if len(amounts) != 1 or not all(isinstance(modifier.value, int) for modifier in modifiers):
        return None
    amount = amounts[0]
    others = [c for c in phrase.chunks if c is not amount and c.type not in _AROUND_A_NUMBER]
    plain = all(chunk.type != "COUNTER" and phrase.marks(chunk, "interjection", "hedge") for chunk in others)
    is_a_change = phrase.has("carry") and phrase.holds("STAT")
    is_a_change = is_a_change or (phrase.has("pool") and any(each.lead == "my" for each in phrase.of("UNIT")))
    if not plain or is_a_change or amount.lead == "the":
        return None
    named = next((chunk for chunk in phrase.chunks if chunk.type in ("SKILL", "STAT")), None)
    measured = amount.type == "MEASURE"
    if measured and amount.value[0] not in ("length", "weight", "time", "fp", "hp", "speed"):
        return None
    return Supply(
        value=amount.value[1] if measured else amount.value,
        modifiers=tuple(modifier.value for modifier in modifiers),
        has_unit=measured,
        key=named.value if named else "",
        name=phrase.quote(named) if named else "",
    )


def _answers(phrase: Phrase) -> list[Candidate]:
    answer = _answer(phrase)
    return [Candidate("answer", answer, phrase.chunks)] if answer else []


def _consents(phrase: Phrase) -> Iterator[Candidate]:
    """A yes or no to a called roll, in any words that name no other."""
    verb = next(iter(phrase.of("ROLL")), None)
    is_asked = phrase.asks and not (verb and is_firm(verb) and not phrase.sentence_of(verb).asks)
    is_put_off = is_asked or (verb and phrase.has_in_clause(verb, "negation", "later", "conditional", "supposing"))
    # "tiro Percezione" is read as that roll, which takes up a call for it.
    if (is_put_off and not phrase.addressed) or (
        verb and is_firm(verb) and phrase.after(verb, ("UNDER", "OF")).type == "SKILL"
    ):
        return
    if (
        phrase.context.is_called
        and not phrase.holds("DICE")
        and (verb or phrase.has("accept") or not phrase.has("acquiring"))
        and all(counts_things(phrase, n) for n in phrase.of("NUMBER"))
    ):
        used = [
            *phrase.of("ROLL"),
            *phrase.marked("accept", "condition", "advantage", "disadvantage"),
            *phrase.of("MODIFIER"),
            *phrase.of("DIE"),
        ]
        yield attempt(
            "follow.accept",
            used or phrase.chunks[:1],
            (),
            lambda: Consent(True, modifiers_said(phrase), conditions_in(phrase), edge_of(phrase)),
            "accept",
        )
        if (refusal := phrase.marked("no")) and phrase.addressed:
            yield Candidate("follow.decline", Consent(False), refusal)


def _thinks_better_of_it(phrase: Phrase) -> bool:
    """It only wonders about rolling, and goes on to say something else."""
    verbs = phrase.of("ROLL")
    return bool(verbs) and all(map(phrase.is_questioned, verbs)) and not phrase.is_questioned(phrase.chunks[-1])


def _repeats(phrase: Phrase) -> Iterator[Candidate]:
    """ "ci riprovo", "anch'io", "stessa cosa ma a -2"."""
    context = phrase.context
    target = next((number for number in phrase.of("NUMBER") if label_of(number) == "TARGET"), None)
    words = phrase.marked("again", "same")
    used = [*words, *phrase.of("MODIFIER"), *phrase.of("ROLL"), *phrase.marked("condition"), *filter(None, [target])]
    if phrase.holds("DICE") or any(phrase.marks(phrase.after(each), "money", "owned") for each in phrase.of("NUMBER")):
        return
    if not words and phrase.holds("NUMBER", "SKILL", "MEASURE"):
        return
    takes_off = phrase.has("erase") and not (
        phrase.holds("MODIFIER", "SYMBOL", "ROLL") or phrase.has("modifier_noun", "condition")
    )
    if takes_off or (not phrase.addressed and _thinks_better_of_it(phrase)):
        return  # "togline un altro", "tiro anch'io? no dai"
    is_a_likeness = any(phrase.after(each).type == "PREP" for each in phrase.marked("same")[-1:])
    if is_a_likeness and not (phrase.addressed or phrase.holds("ROLL", "MODIFIER", "CHARACTER") or phrase.has("again")):
        return  # "uguale al nostro"
    refuse_leftovers(
        phrase,
        [number for number in phrase.of("NUMBER") if number is not target and number not in words],
        words[0] if words else phrase.chunks[0],
    )
    is_bare = phrase.has("lift_off") and (phrase.has("modifier_noun") or bool(waived(phrase)))
    modifiers = modifiers_said(phrase) or (() if is_bare else None)
    again = Again(
        modifiers=modifiers, notes=conditions_in(phrase), target=whole_number(phrase, target) if target else None
    )
    used, traits = used or phrase.chunks[:1], [f"cued {bool(words)}"]

    def ways(last: object) -> Iterator[tuple[str, Again]]:
        may_add = bool(modifiers) and (not isinstance(last, OneRoll) or has_own_modifiers(last))
        if isinstance(last, OneRoll) and modifiers and not phrase.has("again"):
            # "anch'io +2" restates the +2 that the other had.
            may_add &= not {each.value for each in modifiers} <= {each.value for each in check_of(last).modifiers}
        if not (may_add and phrase.has("on_top")):
            yield "replacing" if may_add else "plain", again
        if may_add:
            yield "adding", replace(again, adds=True)

    if context.has_roll_in_view or (phrase.addressed and words):
        for way, intent in ways(context.roll_in_view):
            in_view = f"in view {context.has_roll_in_view}"
            yield Candidate(f"follow.again.{way}", intent, used, [*traits, in_view], command="again")
    is_fresh = (phrase.addressed or context.lines_of_talk <= _MOST_LINES_BETWEEN) and not _names_a_thing(phrase)
    is_fresh = is_fresh and not (phrase.has("at_a_loss") or is_no_fix(phrase))
    is_fresh = is_fresh and not (context.is_gm and phrase.holds("SKILL") and not phrase.has("same"))
    is_fresh = is_fresh and not (context.is_gm and context.has_just_changed and not phrase.holds("ROLL", "SKILL"))
    is_fresh = is_fresh and not _names_another_skill(phrase, context.anothers_roll)
    for subject in subjects(phrase, changes=True) if context.anothers_roll and is_fresh else ():
        for way, intent in ways(context.anothers_roll):
            yield Candidate(f"follow.too.{way}", replace(intent, theirs=True, who=subject.who), used, traits, subject)


def _names_another_skill(phrase: Phrase, roll: object) -> bool:
    """ "tiro anch'io Percezione", after a roll of something else."""
    skills = [each.value for each in phrase.of("SKILL") if phrase.holds("ROLL") or each.at == len(phrase.chunks) - 1]
    return bool(skills) and isinstance(roll, OneRoll) and check_of(roll).key not in ("", *skills)


def _names_a_thing(phrase: Phrase) -> bool:
    """ "caffè anche per me": a word that means nothing here stands beside the "me too"."""
    same = phrase.marked("same")
    if any(
        not is_firm(verb) and phrase.after(verb).type == "WORD" and phrase.after(verb).lead
        for verb in phrase.of("ROLL")
    ):
        return True  # "e io controllo le tasche"
    known = phrase.marked(*phrase.cues)
    beside = (phrase.before(same[0]), phrase.after(same[-1])) if same and not phrase.holds("ROLL", "SKILL") else ()
    return any(
        each.type in ("WORD", "UNIT", "STAT")
        and each not in known
        and (each.lead or each.type == "WORD")
        and (each.lead or not phrase.words.knows(each.word))
        for each in beside
    )


def _undoing(phrase: Phrase) -> Iterator[Candidate]:
    """ "annulla i danni a Ilde" is about that sheet. An attack on someone may have left no trace on theirs."""
    words = phrase.marked("undo") or phrase.chunks[:1]
    clause = phrase.clause_of(words[0])
    named = [each for each in clause if each.type == "CHARACTER" and each.at > words[0].at]
    named = [each for each in named if phrase.marks(phrase.before(each), "dealt_to")] or named
    of_points = any(phrase.marks(each, "harm", "pool") for each in clause)
    is_a_move = any(phrase.marks(each, "attack", "blow") for each in clause) and not of_points
    who = named[0].value if named and not is_a_move and phrase.context.sheet_of(named[0].value) else ""
    who = who or next((each.kind for each in groups(phrase) if of_points and each.chunk in clause), "")
    apology = [each for each in phrase.marked("oops", "correction") if each.at < words[0].at]
    used = [*words, *(apology if phrase.context.has_just_changed else ())]
    intent = Undo(who, of_points and bool(who))
    yield Candidate("change.undo", intent, used, [f"cued {phrase.has('undo')}"], command=f"undo {who}".strip())


def _undo_for(match: Match) -> Intent | None:
    who = match.name("WHO")
    is_meant = match.addressed or (match.has("ABOUT", "OWNS") and match.context.is_gm)
    return Undo(who) if is_meant and match.may_mean_character(who) else None


def _consent(yes: bool, match: Match) -> Intent | None:
    """With nothing open, an addressed "tiro" is the start of a roll."""
    context = match.context
    is_open = match.command or context.awaits_answer or (match.addressed and context.awaits_yes_or_no)
    return Consent(yes) if is_open else None


def _bare_consent(yes: bool, match: Match) -> Intent | None:
    is_heard = (match.addressed and match.context.awaits_answer) or match.context.awaits_yes_or_no
    return Consent(yes) if is_heard else None


def _what_to_roll(phrase: Phrase, options: Sequence[str], seems_a_request: bool) -> Intent | None:
    is_bare = phrase.holds("ROLL", "NUMBER") and not phrase.holds("WORD", "SKILL", "STAT", "TARGET")
    if phrase.command or (is_bare and not phrase.asks):
        return Unclear("what_to_roll", phrase.quote(*phrase.chunks), options=tuple(options))
    return None


def _has_a_roll(table: Context) -> bool:
    return table.has_roll_in_view


READING = Reading(
    frames=[
        Frame("answer", "NUMBER | MEASURE | MODIFIER", _answers, lambda table: table.awaits_answer, is_exact=True),
        Frame("follow.accept", "", _consents, lambda table: table.is_called),
        Frame(
            "follow.again",
            "again | same",
            _repeats,
            lambda table: table.has_roll_in_view or bool(table.anothers_roll),
            is_open=True,
        ),
        Frame(
            "follow.correct",
            "amend | forgot | oops | that_roll | lift_off | MODIFIER | condition | correction | meant | TARGET NUMBER"
            " | negation NUMBER",
            corrections,
            _has_a_roll,
            ["correct"],
        ),
        Frame("change.undo", "undo", _undoing, lambda table: table.has_just_changed),
    ],
    forms={"undo_for": _undo_for},
    phrases={
        "yes": SetPhrase(partial(_consent, True)),
        "no": SetPhrase(partial(_consent, False)),
        "go": SetPhrase(lambda match: Consent(True) if match.context.is_called else None),
        "at_once": SetPhrase(Consent(True), lambda table: table.is_called and not table.lines_of_talk),
        "bare_yes": SetPhrase(partial(_bare_consent, True)),
        "bare_no": SetPhrase(partial(_bare_consent, False)),
        "again": SetPhrase(Again(), _has_a_roll),
        "unmodified": SetPhrase(Correct(modifiers=()), _has_a_roll),
        "undo": SetPhrase(Undo(), lambda table: table.has_just_changed),
    },
    commands={
        "roll": Command(later("/roll Lockpicking 9 -5"), later("Roll a skill or dice")),
        "secret": Command(later("/secret Perception 12"), later("Roll in secret")),
        "call": Command(later("/call Mirtilla Perception -2")),
        "party": Command(later("/party Perception -2")),
        "accept": Command(later("/accept"), alone="yes"),
        "decline": Command(later("/decline"), alone="no"),
        "again": Command(later("/again"), alone="again"),
        "correct": Command(later("/correct -2")),
        "undo": Command(later("/undo"), later("Take back the last change"), alone="undo"),
    },
    otherwise=_what_to_roll,
)
