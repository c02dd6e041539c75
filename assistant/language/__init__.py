"""Text to an Intent: scan, tag, parse, score, fill slots. It rolls nothing and knows no feature."""
