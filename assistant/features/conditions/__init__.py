"""Conditions, such as darkness, that weigh on rolls."""

from assistant.feature import Feature
from assistant.features.conditions import actions, reading, replies

FEATURE = Feature(
    reading=reading.READING, actions=actions.ACTIONS, after_roll=[actions.condition_hint], wordings=[replies.WORDING]
)
