"""Whether a Phrase asks for anything, and for which kind of request."""
