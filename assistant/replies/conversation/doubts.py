"""Asks about the part of a request that was not understood, or says which limit it passed."""

from assistant.model.conversation_results import DoubtRaised, LimitPassed
from assistant.model.names import displayable
from assistant.model.text import Span
from assistant.replies.explanation import Explanation, explain
from assistant.replies.voice import Voice, later
from assistant.rules import limits

_QUESTIONS = {
    "loose_number": later("What is “{part}” for? Give a modifier its sign, as in `roll Stealth 12 -2`."),
    "modifier_value": later("How much is “{part}” worth? Add the number, as in `roll Stealth 12 -2`."),
    "modifier_sign": later("Is “{part}” a bonus or a penalty? Say it again with + or -."),
    "fraction": later("I need a whole number in place of “{part}”. Which one?"),
    "notation": later("I cannot read “{part}” as dice. Did you mean something like `2d6+3`?"),
    "dice_words": later("How should “{part}” change the dice? Put it in notation, as in `4d6k3` or `2d6r1`."),
    "contest_kind": later(
        "Which contest? One roll each: `quick contest 12 vs 14`. Until one side gives way: `regular contest 12 vs 14`."
    ),
    "contest_sides": later("Who is against whom? Give each side its number, as in `quick contest DX 12 -1 vs DX 14`."),
    "what_to_roll": later("What shall I roll? For example `roll Stealth 12` or `2d6+3`."),
}
_LIMITS = {
    "message_length": (later("That message is too long: I read up to {limit} characters."), limits.MESSAGE_CHARACTERS),
    "number": (later("That number is too large: I go up to {limit}."), limits.LARGEST_NUMBER),
    "brackets": (later("Too many brackets: I follow up to {limit} levels."), limits.BRACKET_DEPTH),
    "rolls": (later("Too many rolls: I make up to {limit} for one message."), limits.ROLLS_PER_MESSAGE),
    "modifiers": (later("Too many modifiers: a roll takes up to {limit}."), limits.MODIFIERS),
    "control_characters": (later("That message holds invisible control characters. Type it again without them."), 0),
}


@explain.register
def _doubt(result: DoubtRaised, voice: Voice, speaker: str) -> Explanation:
    question, part = _QUESTIONS[result.doubt.problem], displayable(result.doubt.part)
    if not part and "{part}" in question:
        question = _QUESTIONS["what_to_roll"]
    return Explanation([Span("🤔 "), *voice.say(question, part=part)])


@explain.register
def _limit(result: LimitPassed, voice: Voice, speaker: str) -> Explanation:
    sentence, limit = _LIMITS[result.passed.limit]
    return Explanation(voice.say(sentence, limit=limit))
