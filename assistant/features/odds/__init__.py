"""Exact odds, verdicts on dice already rolled, range and multipliers."""

from assistant.feature import Feature
from assistant.features.odds import actions, reading, replies

FEATURE = Feature(
    reading=reading.READING, rolls=actions.ROLLS, completions=actions.COMPLETIONS, wordings=[replies.WORDING]
)
