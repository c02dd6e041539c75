"""What slows a character down: load, wounds and fatigue."""

LOAD_LIMITS = (1, 2, 3, 6, 10)
"""The most that each level allows, in multiples of Basic Lift."""


def load_limits(basic_lift: float) -> list[float]:
    return [round(multiple * basic_lift, 6) for multiple in LOAD_LIMITS]


def encumbrance_level(load: float, basic_lift: float) -> int | None:
    """0 to 4, or None for a load past the last level."""
    return next((level for level, limit in enumerate(load_limits(basic_lift)) if load <= limit), None)


def encumbered_share(level: int) -> float:
    return (5 - level) / 5


def encumbered_move(basic_move: int, level: int) -> int:
    return max(1, int(round(basic_move * encumbered_share(level), 6)))


def halved(value: int) -> int:
    return (value + 1) // 2


def is_exhausted(fp: int, max_fp: int) -> bool:
    return 3 * fp <= max_fp


def is_wounded(hp: int, max_hp: int) -> bool:
    return 3 * hp < max_hp
