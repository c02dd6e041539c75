"""Commands. Each stands for a plain phrase, and is read as that phrase."""

import re
from collections.abc import Sequence
from functools import cache, partial

from msgspec.structs import replace

from assistant.features.contests.values import Contest
from assistant.features.help.values import Help
from assistant.features.odds.values import Odds
from assistant.language.game.reading import read_game_phrase
from assistant.language.scanner import scan
from assistant.language.table.message import Message
from assistant.language.table.phrases import read_in
from assistant.language.table.words import list_words, words_of
from assistant.language.vocabulary import entries, languages, read
from assistant.model.intent import Intent, OverLimit, Unclear, Understanding, Usage
from assistant.model.names import fold
from assistant.model.requests import CallForRoll, Challenge, PartyRoll, Request, Secret

_COMMAND = re.compile(r"\s*[/!](?P<name>(?:[^\W\d_]|[\u0300-\u036f])+)(?P<bot>@\w+)?(?P<arguments>.*)", re.DOTALL)
# The commands that the game's phrases answer, and what they must come to.
_PLAYED = {
    "roll": Request | Secret | PartyRoll | CallForRoll | Challenge,
    "odds": Odds,
    "secret": Secret,
    "party": PartyRoll,
    "call": CallForRoll,
    "challenge": Challenge | Contest,
    "contest": Contest | Challenge,
}
_WORDS_IN_A_NAME = 4


def read_command(message: Message) -> Understanding | None:
    body = message.text.lstrip()[1:]
    if any(token.type == "DICE" and token.start == 0 for token in scan(body[:4])):
        return read_game_phrase(body, addressed=True, context=message.context, command=True)
    found = _COMMAND.fullmatch(message.text)
    if not found:
        return None
    name, arguments = fold(found["name"]), found["arguments"].strip()
    if name not in _names():
        return _unknown(message.text.split()[0], name, message.addressed or bool(found["bot"]))
    command, spoken_in = _names()[name]
    lang = spoken_in[0] if len(spoken_in) == 1 else None
    if command == "start":
        return Understanding(Help(), lang)
    # The arguments may be in another language than the name: "/help schede".
    in_order = sorted(languages(), key=lambda other: other not in spoken_in)
    if command in _PLAYED:
        played = _played(command, arguments, in_order[0], message)
        return Understanding(played.intent, played.lang or lang)
    return Understanding(as_command(command, arguments, in_order, message) or Usage(command, arguments), lang)


def as_command(command: str, arguments: str, langs: Sequence[str], message: Message) -> Intent | None:
    phrases = [(lang, text) for lang in langs for text in _expanded(command, arguments, lang)]
    # Fixed phrases first: to Italian, "/gm resign" hands the role to someone called Resign.
    phrases.sort(key=lambda phrase: fold(phrase[1]) not in words_of(phrase[0]).addressed_phrases)
    for lang, text in phrases:
        if intent := read_in(lang, replace(message, text=text, addressed=True, commanded=True), scan(text)):
            return intent
    return None


def _played(command: str, arguments: str, lang: str, message: Message) -> Understanding:
    if not arguments:
        return Understanding(Usage(command))
    play = partial(read_game_phrase, addressed=True, context=message.context)
    if command in ("roll", "odds"):
        readings = [play(arguments, command=True if command == "roll" else "odds")]
    else:
        who, request = _called(arguments, message) if command == "call" else ("", arguments)
        readings = [play(text) for text in _expanded(command, request, lang, who)]
    for expected in (_PLAYED[command], Unclear | OverLimit):
        for reading in readings:
            if isinstance(reading.intent, expected):
                return reading
    return Understanding(Usage(command, arguments), readings[0].lang)


def _called(arguments: str, message: Message) -> tuple[str, str]:
    """Splits "Sir Bruno Percezione -2" after the longest known name, else after the first word."""
    words = arguments.split()
    if words[0] in list_words("to").meanings:
        del words[0]
    length = next((n for n in range(_WORDS_IN_A_NAME, 1, -1) if message.is_player(" ".join(words[:n]))), 1)
    return " ".join(words[:length]).strip("@,:"), " ".join(words[length:])


def _expanded(command: str, arguments: str, lang: str, who: str = "") -> list[str]:
    table = read(lang, "table")
    phrases = table["expansions"].get(command) or [entries(table["commands"][command])[0] + " {}"]
    return [phrase.format(arguments, who=who).strip() for phrase in phrases]


def _unknown(typed: str, name: str, addressed: bool) -> Understanding:
    """Unless it is nearly one of ours, a word after "!" may be meant for another bot."""
    from rapidfuzz.distance import OSA

    slips = 0 if len(name) < 4 else 1 if len(name) < 9 else 2
    near = [known for known in _names() if len(known) > 3 and OSA.distance(name, known, score_cutoff=slips) <= slips]
    # Among four-letter names one wrong letter is as likely to be another word: /poll is not /roll.
    near = [known for known in near if addressed or min(len(name), len(known)) > 4 or sorted(name) == sorted(known)]
    if near:
        command, spoken_in = _names()[near[0]]
        return Understanding(Usage(command, typed, misspelt=True), spoken_in[0] if len(spoken_in) == 1 else None)
    return Understanding(Usage("", typed) if addressed or typed.startswith("/") else None)


@cache
def _names() -> dict[str, tuple[str, list[str]]]:
    """Each name's command, and the languages that call it so."""
    names: dict[str, tuple[str, list[str]]] = {}
    for lang in languages():
        for command, listing in read(lang, "table")["commands"].items():
            for name in entries(listing):
                names.setdefault(name, (command, []))[1].append(lang)
    return names
