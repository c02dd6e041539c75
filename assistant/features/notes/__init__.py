"""The table's notes, and the secret ones that are made in private."""

from assistant.feature import Feature
from assistant.features.notes import actions, reading, replies

FEATURE = Feature(
    reading=reading.READING, actions=actions.ACTIONS, last_resorts=[actions.answer], wordings=[replies.WORDING]
)
