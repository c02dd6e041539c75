"""High and long jumps, in centimetres."""

from math import ceil

from assistant.rules.terms import JumpKind

FORMULAS: dict[JumpKind, tuple[int, int]] = {"high": (15, 25), "long": (60, 90)}
"""Centimetres for each point of Move, and centimetres taken off."""


def uncapped_jump(kind: JumpKind, move: float) -> float:
    each, less = FORMULAS[kind]
    return max(0, round(each * move - less, 6))


def best_jump(kind: JumpKind, basic_move: int) -> float:
    return 2 * uncapped_jump(kind, basic_move)


def jump(kind: JumpKind, basic_move: int, run_up: float) -> float:
    return min(uncapped_jump(kind, basic_move + run_up), best_jump(kind, basic_move))


def run_up_needed(kind: JumpKind, basic_move: int, centimetres: float) -> int | None:
    """In whole metres, or None when no run-up is enough."""
    if centimetres > best_jump(kind, basic_move):
        return None
    return max(0, ceil((centimetres - uncapped_jump(kind, basic_move)) / FORMULAS[kind][0]))
