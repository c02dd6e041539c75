"""Fatigue, hit points, rest and load."""

from assistant.feature import Feature
from assistant.features.pools import actions, reading, replies

FEATURE = Feature(
    reading=reading.READING, actions=actions.ACTIONS, after_roll=[actions.charges], wordings=[replies.WORDING]
)
