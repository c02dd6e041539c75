"""Character points and XP: awarded by the GM, spent by their players, and entered in a ledger on the sheet."""

from assistant.feature import Feature
from assistant.features.points import actions, reading, replies

FEATURE = Feature(reading=reading.READING, actions=actions.ACTIONS, wordings=[replies.WORDING])
