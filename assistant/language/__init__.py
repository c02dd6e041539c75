"""Text to an Intent. Rolls nothing."""
