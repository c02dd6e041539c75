"""Throwing an object or a person."""

from assistant.rules.lifting import most_weight
from assistant.rules.refusal import at_most
from assistant.rules.strength import Damage, strength_damage
from assistant.rules.terms import LiftWay

AIM_PENALTY = -3
_DISTANCE_MODIFIERS = {
    0.03: 3.5, 0.05: 2.5, 0.08: 2, 0.1: 1.5, 0.2: 1, 0.25: 0.8, 0.5: 0.6, 0.75: 0.4,
    1: 0.3, 1.25: 0.25, 1.5: 0.2, 2: 0.15, 3: 0.1, 5: 0.06,
}  # fmt: skip
_HALF_POINTS_A_DIE = {0.125: -4, 0.25: -2, 0.5: 0, 1: 2, 2: 0, 4: -1, 8: -2}
"""By the weight in Basic Lifts, up to."""


def grip(weight: float, basic_lift: float) -> LiftWay:
    at_most(weight, most_weight(basic_lift, "two_hands"), "too_heavy_to_throw")
    return "one_hand" if weight <= most_weight(basic_lift, "one_hand") else "two_hands"


def distance_modifier(weight: float, basic_lift: float) -> float:
    return _row(_DISTANCE_MODIFIERS, weight / 2 / basic_lift)


def thrown_damage(st: int, weight: float, basic_lift: float) -> Damage | None:
    thrust = strength_damage(st, "thrust")
    return thrust and thrust.plus(int(thrust.dice * _row(_HALF_POINTS_A_DIE, weight / basic_lift) / 2))


def _row(table: dict[float, float] | dict[float, int], ratio: float) -> float:
    return next(value for up_to, value in table.items() if round(ratio, 6) <= up_to)
