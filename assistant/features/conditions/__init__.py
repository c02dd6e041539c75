"""Conditions, such as darkness, that weigh on rolls."""

from assistant.feature import Feature
from assistant.features.conditions import actions, replies

FEATURE = Feature(actions=actions.ACTIONS, after_roll=[actions.condition_hint], wordings=[replies.WORDING])
