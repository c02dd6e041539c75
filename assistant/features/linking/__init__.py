"""Linked chats, joined accounts and erased players."""

from assistant.feature import Feature
from assistant.features.linking import actions, reading, replies

FEATURE = Feature(
    reading=reading.READING, actions=actions.ACTIONS, follow_ups={"forget": actions.forget}, wordings=[replies.WORDING]
)
