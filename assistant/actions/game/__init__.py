"""Plays a request by the rules. Nothing here knows of tables: the same request and faces give the same result."""

from assistant.actions.game import (  # noqa: F401
    answers,
    contests,
    hiking,
    instant_feats,
    lasting_feats,
    odds,
    rolls,
    several,
    throwing,
)
from assistant.actions.game.gaps import supplied
from assistant.actions.game.playing import play

__all__ = ["play", "supplied"]
