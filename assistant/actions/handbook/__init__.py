"""Rules questions, and the cards that a GM adds."""

from assistant.actions.handbook import editing, questions

__all__ = ["editing", "questions"]
