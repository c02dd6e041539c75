"""Reads commands, and the plain phrases about the table that they are shortcuts to."""

from collections.abc import Sequence

from assistant.features.help.values import Help
from assistant.features.sheets.values import WriteSheet
from assistant.language.scanner import Token
from assistant.language.table.commands import as_command, read_command
from assistant.language.table.gate import is_bare_sheet, languages_to_try
from assistant.language.table.message import Message
from assistant.language.table.phrases import read_phrase
from assistant.language.tongue import guess_language
from assistant.language.vocabulary import languages
from assistant.model.context import Context
from assistant.model.intent import Understanding
from assistant.model.messages import File, is_command


def read_table_message(
    text: str, tokens: Sequence[Token], *, addressed: bool, context: Context, file: File | None = None
) -> Understanding | None:
    """None if the message is neither a command nor a table phrase. `tokens` is `scan(text)`."""
    if is_command(text) and (command := read_command(Message(text, context, addressed, file))):
        return command
    if addressed and not text.strip():
        return Understanding(Message(text, context, addressed, file).imported() if file else Help())
    candidates = languages_to_try(tokens) if tokens else []
    understanding = read_phrase(Message(text, context, addressed, file), tokens, candidates) if candidates else None
    if not understanding and addressed and is_bare_sheet(tokens):
        sheet = as_command("sheet", text, languages(), Message(text, context, addressed))
        return Understanding(sheet, guess_language(tokens)) if isinstance(sheet, WriteSheet) else None
    return understanding
