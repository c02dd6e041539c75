"""Plays a request by the rules. Nothing here knows of tables: the same request and faces give the same result."""

from assistant.actions.game import rolls, several
from assistant.actions.game.gaps import supplied
from assistant.actions.game.playing import play

__all__ = ["play", "rolls", "several", "supplied"]
