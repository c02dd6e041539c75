"""Puts into words what happens at the table itself."""

from assistant.replies.campaign import bridge, export, notices, refusals, rolls, settings
from assistant.replies.campaign.bridge import is_echo

__all__ = ["bridge", "export", "is_echo", "notices", "refusals", "rolls", "settings"]
