"""Character sheets: typed, imported, shown and changed."""

from assistant.feature import Feature
from assistant.features.sheets import actions, cast, levels, offers, reading, renaming, replies
from assistant.features.sheets.pasted_reading import GOES_ON
from assistant.model.notices import Silence

FEATURE = Feature(
    reading=reading.READING,
    actions=actions.ACTIONS | cast.ACTIONS | levels.ACTIONS | renaming.ACTIONS,
    after_roll=[offers.damage_offer, offers.level_offer],
    follow_ups={"level": offers.take_up, GOES_ON: lambda pending, exchange: Silence()},
    wordings=[replies.WORDING],
)
