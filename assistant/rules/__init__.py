"""The game: pure functions from numbers and a dice source to frozen results. No words, no I/O."""
