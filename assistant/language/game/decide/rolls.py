"""Reads a message's rolls in order, provided that the first is plainly wanted."""

from collections.abc import Callable
from typing import TypeAlias

from assistant.language.game.doubt import Doubt
from assistant.language.game.phrase import Phrase
from assistant.language.game.read.checks import ReadCheck
from assistant.language.game.read.rolls import Roll, read_roll
from assistant.language.game.read.steps import split_steps
from assistant.limits import ROLLS_PER_MESSAGE
from assistant.model.intent import OverLimit, Unclear
from assistant.model.requests import D20Check, Request, Several, Step, SuccessRoll

IsWanted: TypeAlias = Callable[[Phrase, Roll, ReadCheck | None], bool]


def read_rolls(phrase: Phrase, is_wanted: IsWanted) -> Request | None:
    steps: list[Step] = []
    for part, only_if in split_steps(phrase):
        roll, read = read_roll(part)
        if not steps and (roll is None or not is_wanted(part, roll, read)):
            return None
        if roll is None:
            raise Doubt(Unclear("what_to_roll", part.quote(*part.chunks)))
        times = _times(part) if isinstance(roll, SuccessRoll | D20Check) else 1
        if len(steps) + times > ROLLS_PER_MESSAGE:
            raise Doubt(OverLimit("rolls"))
        steps += [Step(roll, only_if)] * times
    return steps[0].request if len(steps) == 1 else Several(tuple(steps))


def _times(part: Phrase) -> int:
    """ "tiro Furtività 12 tre volte"."""
    for times in part.measures("times"):
        if part.before(times, ("COMMA", "PREP")).type in ("NUMBER", "MODIFIER", "ROLL", "SKILL"):
            return max(1, int(times.value[1]))
    return 1
