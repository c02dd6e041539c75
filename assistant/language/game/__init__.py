"""Game phrases: rolls, contests, feats and odds, in free words."""

from assistant.language.game.reading import read_game_phrase, read_game_tokens

__all__ = ["read_game_phrase", "read_game_tokens"]
