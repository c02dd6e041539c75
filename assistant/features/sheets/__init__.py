"""Character sheets: typed, imported, shown and changed."""

from assistant.feature import Feature
from assistant.features.sheets import actions, levels, offers, reading, replies

FEATURE = Feature(
    reading=reading.READING,
    actions=actions.ACTIONS | levels.ACTIONS,
    after_roll=[offers.damage_offer, offers.level_offer],
    follow_ups={"level": offers.take_up},
    wordings=[replies.WORDING],
)
