"""Expands the rolls that a player has saved under a name."""

from collections.abc import Sequence

from assistant.language.game.parse.lexicons import Vocabulary
from assistant.language.scanner import Token
from assistant.language.vocabulary import Lexicon
from assistant.model.context import Context

_BEFORE_A_NAME = ("ARTICLE", "FILLER", "UNDER", "OF")
_AFTER_A_NAME = ("SIGN", "STOP", "COMMA", "WORD")


def expand_saved_rolls(
    text: str, tokens: Sequence[Token], words: Vocabulary, addressed: bool, context: Context
) -> tuple[str, str] | None:
    """The text with each saved name replaced by its phrase; and the name as typed, if the message is that one roll."""
    if "?" in text or not context.saved_rolls:
        return None
    saved = Lexicon(context.saved_rolls)
    pieces, name, copied = [], "", 0
    at, expected, opening = 0, addressed, True
    while at < len(tokens):
        phrase, end = saved.longest(tokens, at) if expected else (None, at)
        if phrase is not None and _ends_there(tokens, end):
            if opening:
                name, copied = text[tokens[at].start : tokens[end - 1].end], tokens[at].start
            pieces += [text[copied : tokens[at].start], phrase, " "]
            copied, kind = tokens[end - 1].end, ""
        else:
            meaning, end = words.tags.longest(tokens, at)
            kind = meaning[0] if meaning and meaning[1] != "weak" else ""
        expected = kind == "THEN" or (kind == "ROLL" and (opening or expected)) or (expected and kind in _BEFORE_A_NAME)
        opening = opening and (kind == "ROLL" or kind in _BEFORE_A_NAME)
        at = end
    return ("".join(pieces) + text[copied:], name) if pieces else None


def _ends_there(tokens: Sequence[Token], end: int) -> bool:
    """In "tiro fendente 2d+3" the dice win over a roll saved as "fendente"."""
    return end == len(tokens) or tokens[end].type in _AFTER_A_NAME
