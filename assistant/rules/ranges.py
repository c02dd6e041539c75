"""Modifiers for a target's distance, speed and size."""

from itertools import count

_ONE_DECADE = (2, 3, 5, 7, 10, 15)


def scale_step(metres: float) -> int:
    """0 up to 2 m, and six more steps for each ×10. It is a penalty for range and a bonus for size."""
    return next(step for step in count() if metres <= _ONE_DECADE[step % 6] * 10 ** (step // 6))
