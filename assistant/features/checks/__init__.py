"""Success rolls, d20 checks and repeated attempts."""

from assistant.feature import Feature
from assistant.features.checks import actions, reading, replies

FEATURE = Feature(
    reading=reading.READING, rolls=actions.ROLLS, completions=actions.COMPLETIONS, wordings=[replies.WORDING]
)
