"""What each character and the party own, money included."""

from assistant.feature import Feature
from assistant.features.inventory import actions, reading, replies

FEATURE = Feature(reading=reading.READING, actions=actions.ACTIONS, wordings=[replies.WORDING])
