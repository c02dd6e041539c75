"""Reads the questions that are computed: the odds of a roll, and the verdict on dice already rolled."""

from collections.abc import Iterator
from typing import Any, cast

from msgspec.structs import replace

from assistant.features.checks.d20_reading import d20_checks
from assistant.features.checks.success_reading import rolls_under
from assistant.features.contests.reading import read_contest
from assistant.features.contests.sides import CONTEST_CUES, NAMED_CONTESTS, opposes_two_sides
from assistant.features.contests.values import Contest
from assistant.features.dice.reading import read_dice
from assistant.features.feats.measures import Measures
from assistant.features.odds.values import Multiply, Odds, RangeModifier, Verdict
from assistant.language.frames import Candidate, Command, Frame, Reading, Subject, addressed_only, named_subjects
from assistant.language.phrase import LINKS, Phrase, label_of
from assistant.language.scanner import Token
from assistant.language.slots.checks import plainest_name, read_check
from assistant.language.slots.levels import counts_things, is_usual
from assistant.language.slots.names import is_on, key_of, sheet_in_question
from assistant.model.requests import D20Check, DiceRoll, SuccessRoll
from assistant.replies.writer import later

_TOTALS = range(3, 19)
_MOST_REPEATS = 5


def _odds(phrase: Phrase) -> Iterator[Candidate]:
    focus: Any = ("critical_" if phrase.has("critical") else "") + ("failure" if phrase.has("failing") else "success")
    for candidate in _rolls_in_question(phrase):
        roll, used = candidate.intent, [*phrase.marked("odds"), *candidate.used]
        traits = [*candidate.traits, f"of {candidate.label}"]
        if not isinstance(roll, SuccessRoll | D20Check | Contest | DiceRoll):
            yield Candidate("odds", roll, used, traits)
            continue
        for subject in [Subject("self"), *(each for each in named_subjects(phrase) if each.standing != "stranger")]:
            theirs = cast(SuccessRoll, roll.made_by(subject.who)) if subject.who else roll
            yield Candidate(
                "odds", Odds(theirs, focus), used, traits, subject, candidate.command.replace("roll", "odds", 1)
            )


def _rolls_in_question(phrase: Phrase) -> Iterator[Candidate]:
    numbers = [*phrase.of("NUMBER"), *phrase.of("MODIFIER"), *phrase.of("SKILL")]
    if (phrase.has(*CONTEST_CUES) or opposes_two_sides(phrase)) and (contest := read_contest(phrase)):
        yield Candidate("contest", contest, [*numbers, *phrase.of("CHARACTER")])
    elif phrase.holds("DICE") and (exact := _exact_goal(phrase)):
        roll = replace(read_dice(phrase.retyped(exact, "WORD")), goal=exact.value, comparison="=", label="")
        yield Candidate("exact", roll, [*phrase.of("DICE"), *numbers])
    elif d20 := list(d20_checks(phrase)):
        yield from d20
    elif phrase.holds("DICE") and not rolls_under(phrase):
        yield Candidate("dice", replace(read_dice(phrase), label=""), [*phrase.of("DICE"), *numbers])
    elif not phrase.has(*NAMED_CONTESTS):
        named = plainest_name(phrase)
        sheet = sheet_in_question(phrase)
        is_stated = named.level and (
            phrase.addressed or (is_usual(named.level) and (named.known or named.level.word.isdecimal()))
        )
        is_on_a_sheet = (
            named.known and sheet and (phrase.addressed or is_on(sheet, key_of(phrase, named.name)) or phrase.asks)
        )
        if is_stated or is_on_a_sheet:
            check = read_check(phrase, named)
            # The words of the question are no name for the skill.
            check = check if named.known else replace(check, name="", key="", notes=())
            yield Candidate("check", SuccessRoll(check), [*named.chunks, *phrase.of("MODIFIER")], [named.evidence.name])


def _exact_goal(phrase: Phrase) -> Token | None:
    """ "fare 7 con 2d6": one number, and nothing that makes it a level or a bound."""
    numbers = [number for number in phrase.of("NUMBER") if not counts_things(phrase, number)]
    if len(numbers) != 1 or numbers[0].label or not isinstance(numbers[0].value, int):
        return None
    asked = phrase.before(numbers[0], ("AT",))
    return numbers[0] if asked.type in ("OF", "ROLL") or phrase.marks(asked, "needs") else None


def _verdicts(phrase: Phrase) -> Iterator[Candidate]:
    """ "ho fatto 12 su 9": two numbers, of which one is plainly the dice."""
    numbers = [n for n in phrase.of("NUMBER") if isinstance(n.value, int) and (n.value >= _TOTALS.start or n.label)]
    if len(numbers) != 2 or phrase.has("d20") or any(dice.word not in ("3d", "3d6") for dice in phrase.of("DICE")):
        return
    level, total = sorted(numbers, key=lambda number: _looks_rolled(phrase, number))
    if total.value in _TOTALS and _looks_rolled(phrase, total) != _looks_rolled(phrase, level):
        effective = level.value + sum(int(modifier.value) for modifier in phrase.of("MODIFIER"))
        about: Any = "critical" if phrase.has("critical") else "margin" if phrase.has("margin") else "outcome"
        traits = [f"looks {_looks_rolled(phrase, total)} {_looks_rolled(phrase, level)}"]
        yield Candidate("verdict", Verdict(effective, total.value, about), [total, level], traits)


def _looks_rolled(phrase: Phrase, number: Token) -> int:
    """From -2, plainly the level, to 2, plainly the dice."""
    previous = phrase.before(number)
    if label_of(number) not in ("", "COUNTER") or phrase.marks(previous, "needs_level"):
        return -2
    if phrase.marks(phrase.before(number, ("OF",)), "rolled") or previous.type == "ROLL":
        return 2
    if previous.value == "with" or previous.type in LINKS:
        return 0 if number.lead == "a" else -1
    return 1 if number.lead in ("a", "the") else 0


def _multipliers(phrase: Phrase) -> Iterator[Candidate]:
    """ "x2 e x3 quanto fa?"."""
    found = {chunk: _factors(phrase, chunk) for chunk in phrase.chunks}
    factors = tuple(factor for factors in found.values() for factor in factors)
    amounts = [n.value for n in phrase.of("NUMBER") if n.word.isdecimal() and not found[n]]
    if len(factors) >= 2:
        multiply = Multiply(factors, amounts[0] if len(amounts) == 1 else None)
        yield Candidate("multiply", multiply, [chunk for chunk in found if found[chunk]])


def _range(phrase: Phrase) -> Iterator[Candidate]:
    if lengths := phrase.measures("length"):
        measures = Measures(phrase)
        size = measures.stat("size", "length")
        asked = RangeModifier(measures.measure("length"), measures.measure("speed") or 0, size)
        yield Candidate("range", asked, [*lengths, *phrase.marked("feat:range", "modifier_noun")])


def _factors(phrase: Phrase, chunk: Token) -> list[int]:
    previous = phrase.before(chunk)
    if chunk.type == "FACTOR" and isinstance(chunk.value, int):
        repeated = (
            previous.type in ("NUMBER", "MODIFIER")
            and previous.word.isalpha()
            and previous.value in range(_MOST_REPEATS + 1)
        )
        return [chunk.value] * (previous.value if repeated else 1)  # "due raddoppi"
    if chunk.type == "MEASURE" and chunk.value[0] == "times" and phrase.text[chunk.end - 1] in "xX×":
        return [int(chunk.value[1])]
    is_spelled_out = chunk.type == "NUMBER" and phrase.marks(previous, "by") and phrase.has("multiplier")
    return [chunk.value] if is_spelled_out and isinstance(chunk.value, int) else []


READING = Reading(
    frames=[
        Frame("odds", "odds NUMBER | odds DICE | odds SKILL | odds CHARACTER", _odds, commands=["odds"]),
        Frame(
            "verdict",
            "critical NUMBER | margin NUMBER | rolled NUMBER | failing NUMBER | how_it_went NUMBER",
            _verdicts,
            addressed_only,
        ),
        Frame("multiply", "FACTOR | MEASURE | multiplier", _multipliers, addressed_only),
        Frame("range", "feat:range MEASURE | modifier_noun MEASURE", _range),
    ],
    commands={"odds": Command(later("/odds 12 -3"))},
)
