"""The turn order."""

from assistant.feature import Feature
from assistant.features.turns import actions, heeding, reading, replies

FEATURE = Feature(
    reading=reading.READING, actions=actions.ACTIONS, heeding=[heeding.heeded], wordings=[replies.WORDING]
)
