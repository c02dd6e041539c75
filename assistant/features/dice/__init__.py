"""Dice notation."""

from assistant.feature import Feature
from assistant.features.dice import actions, replies

FEATURE = Feature(rolls=actions.ROLLS, wordings=[replies.WORDING])
