"""A day's march."""

from collections.abc import Sequence
from math import ceil

from assistant.rules.terms import Terrain

TERRAIN_FACTORS: dict[Terrain, float] = {"very_bad": 0.2, "bad": 0.5, "average": 1, "good": 1.25}
LEAST_LEADERSHIP = 12


def daily_km(move: int, terrain: Terrain, weather: float, succeeded: bool) -> float:
    return round((12 if succeeded else 10) * move * TERRAIN_FACTORS[terrain] * weather, 9)


def days_needed(metres: float, km_a_day: float) -> int:
    return max(1, ceil(round(metres / 1000 / km_a_day, 9)))


def group_skill(skills: Sequence[int]) -> int:
    return sum(skills) // len(skills)
