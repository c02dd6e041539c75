"""Text to an Intent. Rolls nothing."""

from assistant.language.understanding import understand

__all__ = ["understand"]
