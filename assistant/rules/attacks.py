"""What maneuvers, hit locations and shots do to an attack."""

from bisect import bisect_right

from assistant.rules.success import Roll
from assistant.rules.wounds import POINTED

TO_HIT = {
    "torso": 0,
    "arm": -2,
    "leg": -2,
    "vitals": -3,
    "groin": -3,
    "hand": -4,
    "foot": -4,
    "face": -5,
    "neck": -5,
    "skull": -7,
    "eye": -9,
}
POSTURE_IN_MELEE = {"kneeling": -2, "sitting": -2, "prone": -4}
LOW_TARGET = -2
RAPID_STRIKE = -6
MOVING_CAP = 9
LEAST_DECEPTIVE_SKILL = 10
DECEPTIVE_STEP = 2
MOST_EVALUATION = 3
MOST_TURNS_OF_AIM = 3
UNARMED_ADDS = -1
_NEAR_THE_TORSO = ("eye", "skull", "face", "neck", "vitals", "groin")
_BURSTS = (5, 9, 13, 17, 25, 50)
_BEST_ROLL = 3


def determined(is_ranged: bool) -> int:
    return 1 if is_ranged else 4


def moving(is_ranged: bool, bulk: int | None = None) -> int:
    return min(-2, bulk or 0) if is_ranged else -4


def strong(dice: int) -> int:
    return max(2, dice)


def aim_bonus(accuracy: int, turns: int) -> int:
    return accuracy + min(turns, MOST_TURNS_OF_AIM) - 1


def burst_bonus(shots: int) -> int:
    return bisect_right(_BURSTS, shots)


def may_aim_at(location: str, harm: str) -> bool:
    """Damage of no stated type gets the benefit of the doubt."""
    return location not in ("vitals", "eye") or harm in ("", "burn", *POINTED)


def place_hit(roll: Roll, location: str) -> str | None:
    if roll.succeeded:
        return location
    return "torso" if location in _NEAR_THE_TORSO and roll.margin == 1 and roll.ground == "comparison" else None


def hits(roll: Roll, shots: int, recoil: int) -> int:
    return min(shots, 1 + roll.margin // max(recoil, 1)) if roll.succeeded else 1


def does_most_damage(roll: Roll) -> bool:
    return roll.total == _BEST_ROLL


def feint_penalty(own: Roll, foe: Roll) -> int:
    if not own.succeeded:
        return 0
    return max(own.margin - foe.margin, 0) if foe.succeeded else own.margin
