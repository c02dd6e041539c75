"""Lifting and moving things."""

from assistant.rules.terms import LiftWay

MULTIPLES: dict[LiftWay, int] = {"one_hand": 2, "two_hands": 8, "shove": 12, "back": 15, "drag": 50}
SECONDS: dict[LiftWay, int] = {"one_hand": 2, "two_hands": 4}


def lift_multiple(way: LiftWay, run_up: bool = False) -> int:
    return MULTIPLES[way] * (2 if run_up and way == "shove" else 1)


def most_weight(basic_lift: float, way: LiftWay, run_up: bool = False) -> float:
    return round(basic_lift * lift_multiple(way, run_up), 6)
