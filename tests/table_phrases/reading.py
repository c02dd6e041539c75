"""Reads a message as the table phrases would, at a table whose state the test gives."""

from types import SimpleNamespace

from assistant.language.scanner import scan
from assistant.language.table import read_table_message

# Everything that can make a phrase count is so: the hardest table to stay silent at.
BUSY = {
    "characters": {"mirtilla": "Mirtilla", "orco": "Orco", "sir bruno": "Sir Bruno", "il grigio": "Il Grigio"},
    "players": {"ada": "Ada", "bea rossi": "Bea Rossi"},
    "traits": {"scassinare", "palla di fuoco"},
    "saved_rolls": {"colpo": "2d+1"},
    "conditions": {"buio", "dark"},
    "has_sheet": True,
    "is_gm": True,
    "turn_order_runs": True,
    "awaits_answer": True,
    "awaits_yes_or_no": False,
    "has_roll_in_view": True,
}


def understood(text, table=BUSY, *, addressed=False, file=None, **changes):
    context = SimpleNamespace(**table | changes)
    return read_table_message(text, scan(text), addressed=addressed, context=context, file=file)


def meaning(text, table=BUSY, **options):
    understanding = understood(text, table, **options)
    return understanding and understanding.intent


def cases(*groups):
    """From (intent, "phrase | phrase") to one test for each phrase."""
    return [(text.strip(), intent) for intent, *lines in groups for line in lines for text in line.split(" | ")]
