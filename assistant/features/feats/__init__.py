"""Physical feats, and damage from ST or a weapon."""

from assistant.feature import Feature
from assistant.features.feats import (
    climbing_replies,
    completion,
    reading,
    strength,
    strength_replies,
    travel,
    travel_replies,
)

FEATURE = Feature(
    reading=reading.READING,
    rolls=travel.ROLLS | strength.ROLLS,
    completions=completion.COMPLETIONS,
    wordings=[climbing_replies.WORDING, travel_replies.WORDING, strength_replies.WORDING],
)
