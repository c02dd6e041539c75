"""The turn order."""

from assistant.feature import Feature
from assistant.features.turns import actions, reading, replies

FEATURE = Feature(reading=reading.READING, actions=actions.ACTIONS, wordings=[replies.WORDING])
