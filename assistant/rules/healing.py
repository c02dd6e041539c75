"""First Aid, rest, and what a spell costs."""

from assistant.rules.success import Outcome

USUAL_TL = 3
BOTCHED_FIRST_AID = 2
DAY_OF_REST_SECONDS = 24 * 3600
FIRST_DISCOUNT_LEVEL = 15
DISCOUNT_STEP = 5
_ADDS_BY_TL = (-4, -4, -3, -3, -2, -2, -1, -1, 0, 1)


def first_aid_adds(tl: int) -> int:
    return _ADDS_BY_TL[min(max(tl, 0), len(_ADDS_BY_TL) - 1)]


def healing_factor(hp: int) -> int:
    return max(hp // 10, 1)


def first_aid(die: int, tl: int, hp: int) -> int:
    return max(die + first_aid_adds(tl), 1) * healing_factor(hp)


def reduced_cost(cost: int, skill: int) -> int:
    return max(cost - max((skill - FIRST_DISCOUNT_LEVEL) // DISCOUNT_STEP + 1, 0), 0)


def spell_payment(cost: int, skill: int, outcome: Outcome) -> int:
    full = reduced_cost(cost, skill)
    return {"critical_success": 0, "failure": min(full, 1)}.get(outcome, full)
