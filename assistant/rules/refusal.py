"""How the rules say no."""

from typing import Literal, TypeAlias

Reason: TypeAlias = Literal[
    "too_many_dice",
    "too_many_sides",
    "too_many_operators",
    "too_many_repeats",
    "too_many_rolls",
    "too_many_success_rolls",
    "too_many_contestants",
    "too_many_attempts",
    "too_many_lifters",
    "too_many_days",
    "too_many_odds",
    "too_much_fatigue",
    "too_long",
    "too_long_to_repeat",
    "too_large",
    "odds_too_costly",
    "odds_unsupported",
    "no_dice",
    "no_sides",
    "endless_reroll",
    "endless_explosion",
    "division_by_zero",
    "wrong_face",
    "not_positive",
    "lone_contestant",
    "impossible_total",
    "no_such_encumbrance",
    "overloaded",
    "too_heavy_to_throw",
    "too_far_to_throw",
    "damage_table_ends",
    "weak_leader",
    "no_hiking",
]


class Disallowed(Exception):
    """`value` is what was asked for and `limit` what is allowed, where the reason has them."""

    def __init__(self, reason: Reason, limit: float = 0, value: float = 0) -> None:
        super().__init__(reason)
        self.reason = reason
        self.limit = limit
        self.value = value


def at_most(value: float, limit: float, reason: Reason) -> None:
    if value > limit:
        raise Disallowed(reason, limit, value)


def above_zero(*values: float | None) -> None:
    """Checks the values that were given."""
    for value in values:
        if value is not None and value <= 0:
            raise Disallowed("not_positive", value=value)
