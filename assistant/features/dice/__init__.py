"""Dice notation."""

from assistant.feature import Feature
from assistant.features.dice import actions, reading, replies

FEATURE = Feature(reading=reading.READING, rolls=actions.ROLLS, wordings=[replies.WORDING])
