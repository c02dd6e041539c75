"""Reads commands, and the plain phrases about the table that they are shortcuts to."""

from collections.abc import Sequence

from assistant.language.scanner import Token
from assistant.language.table.commands import read_command
from assistant.language.table.message import Message
from assistant.language.table.phrases import read_phrase
from assistant.language.table.words import languages_to_try
from assistant.model.campaign_intents import Help
from assistant.model.context import Context
from assistant.model.intent import Understanding
from assistant.model.messages import File


def read_table_message(
    text: str, tokens: Sequence[Token], *, addressed: bool, context: Context, file: File | None = None
) -> Understanding | None:
    """None if the message is neither a command nor a table phrase. `tokens` is `scan(text)`."""
    if text.lstrip().startswith(("/", "!")) and (command := read_command(Message(text, context, addressed, file))):
        return command
    if addressed and not text.strip():
        message = Message(text, context, addressed, file)
        return Understanding(message.imported() if file else Help())
    if candidates := languages_to_try(tokens):
        return read_phrase(Message(text, context, addressed, file), tokens, candidates)
    return None
