"""Carries out an Intent at a table."""

from assistant.actions.dispatch import perform
from assistant.actions.scene import Refusal, Scene

__all__ = ["Refusal", "Scene", "perform"]
