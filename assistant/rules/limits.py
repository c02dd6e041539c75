"""The limits of the game's own work. Each is above what tables use, and docs/limits.md lists them all."""

_HOUR = 3600

LARGEST_NUMBER = 1_000_000_000  # As typed.

# Dice

DICE_PER_MESSAGE = 1000  # With rerolls and explosions, but not success rolls.
DIE_SIDES = 1_000_000
DICE_OPERATORS = 10  # On one group: "4d6r1k3" has two.
BRACKET_DEPTH = 50
REPEATS = 50  # The 6 of "6#3d6", summed over a message.
REPEATED_TERMS = 5000  # Repeats times the terms of the expression.
LARGEST_TOTAL = 1_000_000_000_000_000  # Of an expression, or of any part of it.
DICE_ODDS_PER_MESSAGE = 2
ODDS_STEPS = 600_000  # For one distribution. A step combines one pair of totals.

# Contests and feats

SUCCESS_ROLLS_PER_MESSAGE = 15_000
CONTEST_SIDES = 12
CONTEST_ROUNDS = 1000  # Then a regular contest is a stalemate.
ATTEMPTS = 100
FEAT_SECONDS = 12 * _HOUR  # The game time of a run, swim or climb that is rolled for.
FATIGUE_POINTS = 10_000  # Of whoever performs a feat.
HIKE_DAYS = 365
LIFTERS = 20
