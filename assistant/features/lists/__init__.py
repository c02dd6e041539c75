"""The table's own random lists. A draw is a roll like any other: secret, repeated, explained and revealed."""

from assistant.feature import Feature
from assistant.features.lists import actions, reading, replies
from assistant.features.lists.values import Draw

FEATURE = Feature(
    reading=reading.READING,
    actions=actions.ACTIONS,
    rolls={Draw: actions.resolve},
    completions={Draw: actions.complete},
    wordings=[replies.WORDING],
)
