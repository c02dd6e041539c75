"""The turn order."""

from assistant.feature import Feature
from assistant.features.turns import actions, replies

FEATURE = Feature(actions=actions.ACTIONS, wordings=[replies.WORDING])
