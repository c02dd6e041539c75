"""Earlier rolls: lists, explanations, corrections, secrets, luck and exports."""

from assistant.feature import Feature
from assistant.features.history import actions, export, reading, replies, secrets

FEATURE = Feature(
    reading=reading.READING, actions=actions.ACTIONS | secrets.ACTIONS, wordings=[export.WORDING, replies.WORDING]
)
