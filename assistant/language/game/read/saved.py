"""Expands the rolls that a player has saved under a name."""

from collections.abc import Sequence

from assistant.language.game.parse.lexicons import Vocabulary
from assistant.language.scanner import Token
from assistant.language.vocabulary import Lexicon
from assistant.model.context import Context

_OPENERS = ("ROLL", "ARTICLE", "FILLER", "UNDER", "OF")


def expand_saved_roll(
    text: str, tokens: Sequence[Token], words: Vocabulary, addressed: bool, context: Context
) -> tuple[str, str] | None:
    """For "tiro fendente +1", the saved phrase followed by " +1", and the name as typed."""
    at, ordered = 0, addressed
    while at < len(tokens):
        meaning, end = words.tags.longest(tokens, at)
        if meaning is None or meaning[0] not in _OPENERS:
            break
        at, ordered = end, ordered or (meaning[0] == "ROLL" and meaning[1] != "weak")
    if not ordered or at == len(tokens) or tokens[at].type != "WORD" or not context.saved_rolls:
        return None
    phrase, end = Lexicon(context.saved_rolls).longest(tokens, at)
    if phrase is None or (end < len(tokens) and tokens[end].type not in ("SIGN", "STOP", "COMMA", "WORD")):
        return None
    rest = text[tokens[end - 1].end :]
    if "?" in rest or any(token.type == "DICE" for token in tokens[end:]):
        return None
    return f"{phrase} {rest}", text[tokens[at].start : tokens[end - 1].end]
