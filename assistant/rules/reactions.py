"""How people take things: an NPC's reaction, and a Fright Check."""

REACTION_LEVELS = {"disastrous": 0, "very_bad": 3, "bad": 6, "poor": 9, "neutral": 12, "good": 15, "very_good": 18}
"""The highest total of each level."""
HIGHEST_FRIGHT_LEVEL = 13
REFLEXES_AGAINST_FRIGHT = 2
FRIGHT_TABLE_PAGE = "B360"


def reaction_level(total: int) -> str:
    return next((level for level, highest in REACTION_LEVELS.items() if total <= highest), "excellent")
