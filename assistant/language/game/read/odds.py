"""Reads the questions that are computed: the odds of a roll, and the verdict on dice already rolled."""

from typing import Any

from msgspec.structs import replace

from assistant.features.contests.values import Contest
from assistant.features.odds.values import Odds, Verdict
from assistant.language.game.phrase import LINKS, Phrase, label_of
from assistant.language.game.read.contests import read_contest
from assistant.language.game.read.dice import read_dice
from assistant.language.game.read.levels import counts_things
from assistant.language.game.read.rolls import read_roll
from assistant.language.game.read.sides import CONTEST_CUES, NAMED_CONTESTS, opposes_two_sides
from assistant.language.scanner import Token
from assistant.model.requests import D20Check, DiceRoll, SuccessRoll

_TOTALS = range(3, 19)


def read_odds(phrase: Phrase) -> Odds | None:
    if not phrase.holds("NUMBER", "DICE", "SKILL", "CHARACTER"):
        return None
    roll = _roll_in_question(phrase)
    focus: Any = ("critical_" if phrase.has("critical") else "") + ("failure" if phrase.has("failing") else "success")
    return Odds(roll, focus) if roll else None


def _roll_in_question(phrase: Phrase) -> SuccessRoll | D20Check | Contest | DiceRoll | None:
    if (phrase.has(*CONTEST_CUES) or opposes_two_sides(phrase)) and (contest := read_contest(phrase)):
        return contest
    if phrase.has(*NAMED_CONTESTS):
        return None
    if phrase.holds("DICE") and (exact := _exact_goal(phrase)):
        return replace(read_dice(phrase.retyped(exact, "WORD")), goal=exact.value, comparison="=", label="")
    roll, read = read_roll(phrase)
    if isinstance(roll, DiceRoll):
        return replace(roll, label="")
    if read is None:
        return roll if isinstance(roll, D20Check) else None
    if read.level is None and not (read.known and (read.check.who or phrase.context.has_sheet)):
        return None
    # The words of the question are no name for the skill.
    return SuccessRoll(read.check if read.known else replace(read.check, name="", key="", notes=()))


def _exact_goal(phrase: Phrase) -> Token | None:
    """ "fare 7 con 2d6": one number, and nothing that makes it a level or a bound."""
    numbers = [number for number in phrase.of("NUMBER") if not counts_things(phrase, number)]
    if len(numbers) != 1 or numbers[0].label or not isinstance(numbers[0].value, int):
        return None
    asked = phrase.before(numbers[0], ("AT",))
    return numbers[0] if asked.type in ("OF", "ROLL") or phrase.marks(asked, "needs") else None


def read_verdict(phrase: Phrase) -> Verdict | None:
    """ "ho fatto 12 su 9": two numbers, of which one is plainly the dice."""
    numbers = [n for n in phrase.of("NUMBER") if isinstance(n.value, int) and (n.value >= _TOTALS.start or n.label)]
    on_3d6 = all(dice.word in ("3d", "3d6") for dice in phrase.of("DICE")) and not phrase.has("d20")
    about_one_roll = phrase.has("critical", "margin", "rolled", "failing", "how_it_went") and not phrase.has(
        "other", "either", *CONTEST_CUES
    )
    if len(numbers) != 2 or not on_3d6 or not about_one_roll:
        return None
    level, total = sorted(numbers, key=lambda number: _looks_rolled(phrase, number))
    if total.value not in _TOTALS or _looks_rolled(phrase, total) == _looks_rolled(phrase, level):
        return None
    listed = phrase.after(numbers[0], ("AND", "BUT", "COMMA")) is numbers[1]  # "17 e 18 sono critici?"
    if listed and not level.label and phrase.before(level).value != "with":
        return None
    effective = level.value + sum(int(modifier.value) for modifier in phrase.of("MODIFIER"))
    about: Any = "critical" if phrase.has("critical") else "margin" if phrase.has("margin") else "outcome"
    return Verdict(effective, total.value, about)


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
