"""Success rolls, d20 checks and repeated attempts."""

from assistant.feature import Feature
from assistant.features.checks import actions, replies

FEATURE = Feature(rolls=actions.ROLLS, completions=actions.COMPLETIONS, wordings=[replies.WORDING])
