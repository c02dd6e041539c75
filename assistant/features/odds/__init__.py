"""Exact odds, verdicts on dice already rolled, range and multipliers."""

from assistant.feature import Feature
from assistant.features.odds import actions, replies

FEATURE = Feature(rolls=actions.ROLLS, completions=actions.COMPLETIONS, wordings=[replies.WORDING])
