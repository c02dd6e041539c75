"""When an active defense is allowed, and what changes it."""

from collections.abc import Collection

from assistant.rules.footing import Blow, Footing
from assistant.rules.success import Roll

POSTURE_IN_DEFENSE = {"kneeling": -2, "sitting": -2, "prone": -3}
STUNNED = -4
ALL_OUT_DEFENSE = 2
DODGE_AND_DROP = 3
FENCING_SKILLS = ("rapier", "smallsword", "saber", "main gauche")
_AGILE_SKILLS = ("boxing", "judo", "karate")


def retreat_bonus(defense: str, skill: str = "", is_fencing: bool = False) -> int:
    return 3 if defense == "dodge" or (defense == "parry" and (is_fencing or skill in _AGILE_SKILLS)) else 1


def further_parry(earlier: int, is_fencing: bool = False) -> int:
    return -earlier * (2 if is_fencing else 4)


def helplessness(footing: Footing, states: Collection[str]) -> str:
    """Why no defense at all is allowed; empty if one is."""
    if {"unconscious", "dead"}.intersection(states):
        return "unconscious"
    return "unaware" if "surprised" in states else "all_out" if footing.maneuver == "all_out" else ""


def objection(defense: str, blow: Blow, footing: Footing) -> str:
    """Why this one is not; empty if it is."""
    barred = {
        blow.no_defense: bool(blow.no_defense),
        "tried": blow.tried == defense,
        "parry_missile": defense == "parry" and blow.kind in ("arrow", "bullet"),
        "parry_moving": defense == "parry" and footing.maneuver == "moving",
        "block_bullet": defense == "block" and blow.kind == "bullet",
        "blocked": defense == "block" and footing.blocked,
    }
    return next((reason for reason, holds in barred.items() if holds), "")


def objection_to_retreat(blow: Blow, footing: Footing, states: Collection[str]) -> str:
    barred = {
        "retreat_ranged": blow.kind != "melee",
        "retreat_moving": footing.maneuver == "moving",
        "retreat_state": bool({"stunned", "kneeling", "sitting"}.intersection(states)),
        "retreated": footing.retreated_from not in (None, blow.attacker),
    }
    return next((reason for reason, holds in barred.items() if holds), "")


def hits_left(roll: Roll, defense: str, hits: int) -> int:
    if not roll.succeeded:
        return hits
    return 0 if roll.outcome == "critical_success" else max(hits - 1 - roll.margin * (defense == "dodge"), 0)
