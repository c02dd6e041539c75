"""Rules questions, answered from cards."""

from assistant.feature import Feature
from assistant.features.handbook import actions, replies

FEATURE = Feature(actions=actions.ACTIONS, wordings=[replies.WORDING])
