"""Fatigue, hit points, rest and load."""

from assistant.feature import Feature
from assistant.features.pools import actions, replies

FEATURE = Feature(actions=actions.ACTIONS, after_roll=[actions.charges], wordings=[replies.WORDING])
