"""Rules questions, answered from cards."""

from assistant.feature import Feature
from assistant.features.handbook import actions, reading, replies

FEATURE = Feature(reading=reading.READING, actions=actions.ACTIONS, wordings=[replies.WORDING])
