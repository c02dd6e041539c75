"""Finds a message's command, and the saved rolls that it names."""

import re
from functools import cache

from assistant.language.lexicon import Lexicon, entries, keyed, languages, read
from assistant.language.scanner import scan
from assistant.language.spelling import Speller
from assistant.language.tagger import Tagged
from assistant.model.intent import Understanding, Usage
from assistant.model.messages import is_command
from assistant.model.names import fold

_COMMAND = re.compile(r"[/!](?P<name>(?:[^\W\d_]|[\u0300-\u036f])+)(?P<bot>@\w+)?(?P<arguments>.*)", re.DOTALL)
_BEFORE_A_NAME = ("ARTICLE", "FILLER", "UNDER", "OF")
_AFTER_A_NAME = ("SIGN", "STOP", "COMMA", "WORD")


def split_command(text: str, addressed: bool) -> tuple[str, str, str | None] | Understanding:
    """The arguments, the command's English name and the language of the name typed. Without a command, the text."""
    if not is_command(text):
        return text, "", None
    if any(token.type == "DICE" and token.start == 0 for token in scan(text[1:5])):
        return text[1:], "roll", None
    if not (found := _COMMAND.fullmatch(text)):
        return text, "", None
    name = fold(found["name"])
    if name not in _names():
        return _unknown(text.split()[0], name, addressed or bool(found["bot"]))
    return found["arguments"].strip(), *_names()[name]


def argument_key(command: str, tagged: Tagged) -> str:
    """The set phrase that a command means with just these arguments, in any language: "/gm resign"."""
    if not command:
        return ""
    said = " ".join(
        token.word for token in tagged.tokens if token.type == "WORD" and token.word not in tagged.words.unspoken
    )
    listed = (read(lang)["arguments"].get(command, {}) for lang in languages())
    is_all = all(token.type != "NUMBER" for token in tagged.tokens)
    return next((key for keys in listed for key, listing in keys.items() if is_all and said in entries(listing)), "")


def _unknown(typed: str, name: str, addressed: bool) -> Understanding:
    """Unless it is nearly one of ours, a word after "!" may be meant for another bot."""
    # Among four-letter names one wrong letter is as likely to be another word: /poll is not /roll.
    forgiven = [known for known in _names() if addressed or min(len(name), len(known)) > 4]
    if (meant := Speller(_names(), forgiven, shortest=4, any_initial=True).corrected(name)) != name:
        command, lang = _names()[meant]
        return Understanding(Usage(command, typed, misspelt=True), lang)
    return Understanding(Usage("", typed) if addressed or typed.rfind("/") == 0 else None)


@cache
def _names() -> dict[str, tuple[str, str | None]]:
    """Each name's command, and its language if only one calls it so."""
    names: dict[str, tuple[str, str | None]] = {}
    for lang in languages():
        for name, command in keyed(lang, "commands").items():
            names[name] = (names[name][0], None) if name in names else (command, lang)
    return names


def expand_saved_rolls(tagged: Tagged, addressed: bool) -> tuple[str, str] | None:
    """The text with each saved name replaced by its phrase; and the name as typed, if the message is that one roll."""
    text, tokens = tagged.text, tagged.tokens
    if "?" in text or not tagged.context.saved_rolls:
        return None
    saved = Lexicon(tagged.context.saved_rolls)
    pieces, name, copied = [], "", 0
    at, expected, opening = 0, addressed, True
    while at < len(tokens):
        phrase, end = saved.longest(tokens, at) if expected else (None, at)
        # In "tiro fendente 2d+3" the dice win over a roll saved as "fendente".
        if phrase is not None and (end == len(tokens) or tokens[end].type in _AFTER_A_NAME):
            if opening:
                name, copied = text[tokens[at].start : tokens[end - 1].end], tokens[at].start
            pieces += [text[copied : tokens[at].start], phrase, " "]
            copied, kind = tokens[end - 1].end, ""
        else:
            (kind, value), end = tagged.tag_at(at)
            kind = "" if value == "weak" else kind
        expected = kind == "THEN" or (kind == "ROLL" and (opening or expected)) or (expected and kind in _BEFORE_A_NAME)
        opening = opening and (kind == "ROLL" or kind in _BEFORE_A_NAME)
        at = end
    return ("".join(pieces) + text[copied:], name) if pieces else None
