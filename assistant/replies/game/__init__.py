"""Puts the game's results into words."""

from assistant.replies.game import d20, dice, missing, refusals, several, success
from assistant.replies.game.account import steps, summary
from assistant.replies.game.names import trait_name

__all__ = ["d20", "dice", "missing", "refusals", "several", "steps", "success", "summary", "trait_name"]
