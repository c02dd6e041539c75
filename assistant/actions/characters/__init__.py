"""Characters, conditions, the turn order and luck, and what they add to a request before and after it is played."""

from assistant.actions.characters import (
    conditions,
    pools,
    saved_rolls,
    several_changes,
    sheets,
    single_levels,
    turns,
    undo,
)
from assistant.actions.characters.aftermath import after_play
from assistant.actions.characters.completion import complete, credited
from assistant.actions.characters.finding import find_character
from assistant.actions.characters.luck import count_luck

__all__ = [
    "after_play",
    "complete",
    "conditions",
    "count_luck",
    "credited",
    "find_character",
    "pools",
    "saved_rolls",
    "several_changes",
    "sheets",
    "single_levels",
    "turns",
    "undo",
]
