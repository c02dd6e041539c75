"""Quick and regular contests, and challenges."""

from assistant.feature import Feature
from assistant.features.contests import actions, reading, replies

FEATURE = Feature(
    reading=reading.READING,
    actions=actions.ACTIONS,
    rolls=actions.ROLLS,
    completions=actions.COMPLETIONS,
    follow_ups={"challenge": actions.go_on},
    wordings=[replies.WORDING],
)
