"""Puts characters, the scene and luck into words."""

from assistant.replies.characters import luck, offers, problems, scene, sheets, state

__all__ = ["luck", "offers", "problems", "scene", "sheets", "state"]
