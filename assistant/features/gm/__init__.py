"""The GM's role and the table's settings."""

from assistant.feature import Feature
from assistant.features.gm import actions, reading, replies

FEATURE = Feature(reading=reading.READING, actions=actions.ACTIONS, wordings=[replies.WORDING])
