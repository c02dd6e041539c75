"""Leads a newcomer through a few questions to a sheet that rolls. The open question holds the draft."""

from assistant.feature import Feature
from assistant.features.first_sheet import actions, reading, replies
from assistant.features.first_sheet.values import KIND, FirstSheet

FEATURE = Feature(
    reading=reading.READING,
    actions=actions.ACTIONS,
    after_roll=[actions.remind],
    follow_ups={KIND: lambda pending, exchange: actions.go_on(FirstSheet(), exchange)},
    wordings=[replies.WORDING],
)
