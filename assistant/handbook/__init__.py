"""Finds the rule card that answers a question."""
