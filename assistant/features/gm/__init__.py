"""The GM's role and the table's settings."""

from assistant.feature import Feature
from assistant.features.gm import actions, replies

FEATURE = Feature(actions=actions.ACTIONS, wordings=[replies.WORDING])
