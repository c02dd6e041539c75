"""Rolls at a table, and what surrounds them: questions, the GM, secrets, history and links."""

from assistant.actions.campaign import (
    answers,
    calls,
    corrections,
    export,
    forgetting,
    gm,
    history,
    links,
    party,
    secrets,
    settings,
)

__all__ = [
    "answers",
    "calls",
    "corrections",
    "export",
    "forgetting",
    "gm",
    "history",
    "links",
    "party",
    "secrets",
    "settings",
]
