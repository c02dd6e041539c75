"""Reads the questions that are computed: the odds of a roll, and the verdict on dice already rolled."""

from typing import Any

from msgspec.structs import replace

from assistant.language.game.contests import CONTEST_CUES, read_contest, sets_skills_against
from assistant.language.game.dice import read_dice
from assistant.language.game.levels import counts_things
from assistant.language.game.phrase import LINKS, Phrase
from assistant.language.game.rolls import read_roll
from assistant.language.scanner import Token
from assistant.model.requests import Contest, D20Check, DiceRoll, Odds, SuccessRoll, Verdict

_TOTALS = range(3, 19)


def read_odds(phrase: Phrase) -> Odds | None:
    roll: Any
    if (phrase.has(*CONTEST_CUES) or sets_skills_against(phrase)) and (contest := read_contest(phrase)):
        roll = contest
    elif "DICE" in phrase.types and (exact := _exact_goal(phrase)):
        exact.type = "WORD"
        roll = replace(read_dice(phrase), goal=exact.value, comparison="=", label="")
    else:
        roll = read_roll(phrase)
    if isinstance(roll, SuccessRoll) and roll.check.level is None and not (phrase.context.has_sheet or roll.check.who):
        return None
    if not isinstance(roll, SuccessRoll | D20Check | Contest | DiceRoll):
        return None
    if isinstance(roll, SuccessRoll):
        known = "SKILL" in phrase.types
        check = replace(roll.check, notes=roll.check.notes if known else (), name=roll.check.name if known else "")
        roll = SuccessRoll(check if known else replace(check, key=""))
    elif isinstance(roll, DiceRoll):
        roll = replace(roll, label="")
    focus: Any = ("critical_" if phrase.has("critical") else "") + ("failure" if phrase.has("failing") else "success")
    return Odds(roll, focus)


def _exact_goal(phrase: Phrase) -> Token | None:
    """ "fare 7 con 2d6": one number, and nothing that makes it a level or a bound."""
    numbers = [number for number in phrase.of("NUMBER") if not counts_things(phrase, number)]
    if len(numbers) != 1 or numbers[0].label or not isinstance(numbers[0].value, int):
        return None
    asked = phrase.before(numbers[0], ("AT",))
    return numbers[0] if asked.type in ("OF", "ROLL") or phrase.marks(asked, "needs") else None


def read_verdict(phrase: Phrase) -> Verdict | None:
    numbers = [n for n in phrase.of("NUMBER") if isinstance(n.value, int) and (n.value > 2 or n.label)]
    three_dice = all(dice.word in ("3d", "3d6") for dice in phrase.of("DICE"))
    if len(numbers) != 2 or not three_dice or phrase.has("d20", "other", "either", *CONTEST_CUES):
        return None
    if not phrase.has("critical", "margin", "rolled"):
        return None
    total, level = sorted(numbers, key=lambda number: _looks_rolled(phrase, number), reverse=True)
    if total.value not in _TOTALS or _looks_rolled(phrase, total) == _looks_rolled(phrase, level):
        return None
    if phrase.after(min(numbers, key=lambda n: n.at), ("AND", "BUT", "COMMA")) is max(numbers, key=lambda n: n.at):
        if not level.label and phrase.before(level).value != "with":
            return None
    effective = level.value + sum(int(modifier.value) for modifier in phrase.of("MODIFIER"))
    about: Any = "critical" if phrase.has("critical") else "margin" if phrase.has("margin") else "outcome"
    return Verdict(effective, total.value, about)


def _looks_rolled(phrase: Phrase, number: Token) -> int:
    previous = phrase.before(number)
    if (number.label and number.label.type != "COUNTER") or phrase.marks(previous, "needs_level"):
        return -2
    if phrase.marks(phrase.before(number, ("OF",)), "rolled") or previous.type == "ROLL":
        return 2
    if previous.value == "with" or previous.type in LINKS:
        return 0 if number.lead == "a" else -1
    return 1 if number.lead in ("a", "the") else 0
