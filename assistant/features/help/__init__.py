"""Help, hints and courtesies."""

from assistant.feature import Feature
from assistant.features.help import actions, commands, replies

FEATURE = Feature(actions=actions.ACTIONS, wordings=[commands.WORDING, replies.WORDING])
