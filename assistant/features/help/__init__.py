"""Help, hints and courtesies."""

from assistant.feature import Feature
from assistant.features.help import actions, commands, reading, replies

FEATURE = Feature(reading=reading.READING, actions=actions.ACTIONS, wordings=[commands.WORDING, replies.WORDING])
