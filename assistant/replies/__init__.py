"""Results to neutral rich text in one language."""
