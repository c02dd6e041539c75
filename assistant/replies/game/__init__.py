"""Puts the game's results into words."""

from assistant.replies.game import (  # noqa: F401
    answers,
    attempts,
    climbing,
    contests,
    d20,
    dice,
    hiking,
    jumping,
    lifting,
    missing,
    odds,
    refusals,
    running,
    several,
    strength,
    success,
    swimming,
    throwing,
)
from assistant.replies.game.account import steps, summary
from assistant.replies.game.names import trait_name

__all__ = ["steps", "summary", "trait_name"]
