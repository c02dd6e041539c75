"""The way into the game phrases: a cheap gate, the parse, and what to make of a message that asks for no roll."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from assistant.language.game.answers import read_answer
from assistant.language.game.contests import CONTEST_CUES
from assistant.language.game.doubt import Doubt
from assistant.language.game.frames import framed, read_challenge
from assistant.language.game.lexicons import openers, vocabulary
from assistant.language.game.lookups import named_feat
from assistant.language.game.notation import whole_notation
from assistant.language.game.odds import read_odds
from assistant.language.game.parsing import parse_phrase
from assistant.language.game.phrase import Phrase
from assistant.language.game.request import read_request
from assistant.language.game.saved import expand_saved_roll
from assistant.language.scanner import Token, scan
from assistant.language.tongue import guess_language
from assistant.language.vocabulary import FIRST_LANGUAGE
from assistant.model.context import Context
from assistant.model.intent import Courtesy, Intent, Question, Unclear, Understanding
from assistant.model.requests import DiceRoll

Command = bool | Literal["odds"]

_SILENCE = Understanding(None)
_LONGEST_ANSWER = 6
_LONGEST_COURTESY = 4


def read_game_phrase(text: str, *, addressed: bool, context: Context, command: Command = False) -> Understanding:
    """`command` says that the text follows /tira, or with "odds" /probabilita, and so needs no verb of its own."""
    return read_game_tokens(text, scan(text), addressed=addressed, context=context, command=command)


def read_game_tokens(
    text: str, tokens: Sequence[Token], *, addressed: bool, context: Context, command: Command = False
) -> Understanding:
    if not addressed and not _may_be_for_us(tokens, context):
        return _SILENCE
    lang = guess_language(tokens)
    try:
        if expression := whole_notation(tokens, text) if command != "odds" else None:
            return Understanding(DiceRoll(expression), lang)
        return Understanding(_intent(text, tokens, lang, addressed, context, command), lang)
    except Doubt as doubt:
        return Understanding(doubt.intent if addressed or doubt.plain else None, lang)


def _may_be_for_us(tokens: Sequence[Token], context: Context) -> bool:
    if not openers().isdisjoint([token.word for token in tokens]):
        return True
    if any([token.type == "DICE" for token in tokens[:8]]):
        return True
    return len(tokens) <= _LONGEST_ANSWER and context.awaits_answer


def _intent(
    text: str, tokens: Sequence[Token], lang: str | None, addressed: bool, context: Context, command: Command
) -> Intent | None:
    words = vocabulary(lang or FIRST_LANGUAGE)
    label = ""
    if saved := expand_saved_roll(text, tokens, words, addressed, context):
        text, label = saved
        tokens, addressed, command = scan(text), True, command or True
        words = vocabulary(guess_language(tokens) or words.lang)
    phrase = parse_phrase(text, tokens, words, addressed, context)
    if not phrase.chunks:
        return _not_a_request(phrase, command) if addressed else None
    if not command and "ROLL" not in phrase.types and (answer := read_answer(phrase)):
        return answer
    if phrase.has("challenge") and (challenge := read_challenge(phrase)):
        return challenge
    try:
        request = read_odds(phrase) if command == "odds" else read_request(phrase, commanded=bool(command))
    except Doubt as doubt:
        doubt.plain = True
        raise
    if request is None:
        return _not_a_request(phrase, command) if addressed else None
    if label and isinstance(request, DiceRoll):
        request = replace(request, label=f"{label} {request.label}".strip())
    return framed(phrase, request)


def _not_a_request(phrase: Phrase, command: Command) -> Intent:
    words = len(phrase.of("WORD"))
    if command or (words == 0 and phrase.types & {"ROLL", "NUMBER"} and phrase.types.isdisjoint(("SKILL", "STAT"))):
        return Unclear("what_to_roll", phrase.quote(phrase.chunks[0], phrase.chunks[-1]) if phrase.chunks else "")
    if (
        len(phrase.chunks) <= _LONGEST_COURTESY
        and not phrase.has("asking", "explaining")
        and words <= 2
        and phrase.types.isdisjoint(("NUMBER", "DICE", "SKILL"))
    ):
        if phrase.has("thanks"):
            return Courtesy("thanks")
        if phrase.has("greeting") or not phrase.chunks:
            return Courtesy("greeting")
    return Question(phrase.text, _nearest_kind(phrase))


def _nearest_kind(phrase: Phrase) -> str:
    if phrase.has("odds"):
        return "odds"
    if phrase.has(*CONTEST_CUES):
        return "regular_contest" if phrase.has("regular", "of_strength") else "quick_contest"
    if "TARGET" in phrase.types or phrase.has("d20"):
        return "d20_check"
    if not phrase.types.isdisjoint(("DICE", "DIE")):
        return "dice"
    return named_feat(phrase) or ("" if phrase.types.isdisjoint(("ROLL", "SKILL")) else "success_roll")
