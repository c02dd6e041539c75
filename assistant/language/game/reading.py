"""The way into the game phrases: a cheap gate, pure notation, and then the parse and its readers."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from assistant.language.game.decide.addressed import read_addressed, read_commanded
from assistant.language.game.decide.mentions import without_mentioned_dice
from assistant.language.game.decide.non_requests import read_non_request
from assistant.language.game.decide.overheard import read_overheard
from assistant.language.game.doubt import Doubt
from assistant.language.game.parse.lexicons import openers, vocabulary
from assistant.language.game.parse.notation import whole_notation
from assistant.language.game.parse.parsing import parse_phrase
from assistant.language.game.phrase import Phrase
from assistant.language.game.read.answers import read_answer
from assistant.language.game.read.challenges import read_challenge
from assistant.language.game.read.frames import framed
from assistant.language.game.read.odds import read_odds
from assistant.language.game.read.saved import expand_saved_rolls
from assistant.language.numbers import with_number_words
from assistant.language.scanner import Token, scan
from assistant.language.tongue import guess_language
from assistant.language.vocabulary import FIRST_LANGUAGE
from assistant.model.context import Context
from assistant.model.intent import Intent, Understanding
from assistant.model.requests import DiceRoll

Command = bool | Literal["odds"]

_SILENCE = Understanding(None)
_LONGEST_ANSWER = 6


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
        if command != "odds" and (expression := whole_notation(tokens, text)):
            return Understanding(DiceRoll(expression), lang)
    except Doubt as doubt:
        return Understanding(doubt.intent, lang)
    try:
        return Understanding(_intent(text, tokens, lang, addressed, context, command), lang)
    except Doubt as doubt:
        # It did not get as far as being read, so nothing says that it was a request.
        return Understanding(doubt.intent if addressed or _opens_with_a_verb(tokens, lang) else None, lang)


def _opens_with_a_verb(tokens: Sequence[Token], lang: str | None) -> bool:
    return vocabulary(lang or FIRST_LANGUAGE).tags.longest(tokens, 0)[0] == ("ROLL", "now")


def _may_be_for_us(tokens: Sequence[Token], context: Context) -> bool:
    found = [is_plain for is_plain, _, _ in openers().everywhere(tokens)]
    if found and (True in found or _has_a_number(tokens)):
        return True
    if "DICE" in [token.type for token in tokens[:_LONGEST_ANSWER]]:
        return True
    return len(tokens) <= _LONGEST_ANSWER and context.awaits_answer


def _has_a_number(tokens: Sequence[Token]) -> bool:
    spelled = with_number_words(tokens, guess_language(tokens))
    return any(token.type in ("NUMBER", "DICE") for token in spelled)


def _intent(
    text: str, tokens: Sequence[Token], lang: str | None, addressed: bool, context: Context, command: Command
) -> Intent | None:
    words = vocabulary(lang or FIRST_LANGUAGE)
    saved_as = ""
    if saved := expand_saved_rolls(text, tokens, words, addressed, context):
        text, saved_as = saved
        tokens = scan(text)
        if saved_as:
            addressed, command, words = True, command or True, vocabulary(guess_language(tokens) or words.lang)
    phrase = parse_phrase(text, tokens, words, addressed, context)
    try:
        intent = _read(phrase, command, saved_as) if phrase.chunks else None
    except Doubt as doubt:
        return doubt.intent
    return intent or (read_non_request(phrase, commanded=bool(command)) if addressed else None)


def _read(phrase: Phrase, command: Command, saved_as: str) -> Intent | None:
    if not command and not phrase.holds("ROLL") and (answer := read_answer(phrase)):
        return answer
    if phrase.has("challenge") and (challenge := read_challenge(phrase)):
        return challenge
    phrase = without_mentioned_dice(phrase)
    if command:
        request = read_odds(phrase) if command == "odds" else read_commanded(phrase)
    else:
        request = read_addressed(phrase) if phrase.addressed else read_overheard(phrase)
    if saved_as and isinstance(request, DiceRoll):
        request = replace(request, label=f"{saved_as} {request.label}".strip())
    return framed(phrase, request) if request else None
