"""The one way from a message's text to its meaning."""

import re

from assistant.language.game.reading import read_game_tokens
from assistant.language.scanner import scan
from assistant.language.table import read_table_message
from assistant.limits import MESSAGE_CHARACTERS
from assistant.model.context import Context
from assistant.model.intent import OverLimit, Understanding
from assistant.model.messages import File

_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
# Soft hyphens, zero-width spaces and direction marks, which phones and pasted text slip in unseen.
_INVISIBLES = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


def understand(text: str, *, addressed: bool, context: Context, file: File | None = None) -> Understanding:
    if len(text) > MESSAGE_CHARACTERS:
        return _refusal(OverLimit("message_length"), text, addressed)
    if not text.isprintable():
        if _CONTROLS.search(text):
            return _refusal(OverLimit("control_characters"), text, addressed)
        text = _INVISIBLES.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    text = text.strip()
    tokens = scan(text)
    table_message = read_table_message(text, tokens, addressed=addressed, context=context, file=file)
    return table_message or read_game_tokens(text, tokens, addressed=addressed, context=context)


def _refusal(limit: OverLimit, text: str, addressed: bool) -> Understanding:
    commanded = text[0] in "/!" and text[1:2].isalpha()
    return Understanding(limit if addressed or commanded else None)
