"""What happened in the last stretch of play, and where things stand, for someone who comes back."""

from assistant.feature import Feature
from assistant.features.recap import actions, reading, replies

FEATURE = Feature(reading=reading.READING, actions=actions.ACTIONS, wordings=[replies.WORDING])
