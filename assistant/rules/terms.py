"""The closed sets of choices that the rules distinguish."""

from typing import Literal, TypeAlias

Edge: TypeAlias = Literal["advantage", "disadvantage"]
Surface: TypeAlias = Literal[
    "ladder_up", "ladder_down", "tree", "mountain", "stone_wall", "building", "rope_up", "rope_down", "rope_down_gear"
]
Pace: TypeAlias = Literal["plain", "sprint", "paced"]
Terrain: TypeAlias = Literal["very_bad", "bad", "average", "good"]
JumpKind: TypeAlias = Literal["high", "long"]
LiftWay: TypeAlias = Literal["one_hand", "two_hands", "shove", "back", "drag"]
Aim: TypeAlias = Literal["target", "area"]
RollPurpose: TypeAlias = Literal["damage", "crushing_damage", "hit_points"]
ModifierRule: TypeAlias = Literal[
    "encumbrance", "wounds", "surface", "deliberate", "aim", "range", "range_and_speed", "size", "sheet",
    "other_attribute", "combat_reflexes", "db", "shock", "all_out", "moving", "aimed", "evaluated", "deceptive",
    "rapid_strike", "burst", "posture", "low_target", "retreat", "further_parry", "stunned", "all_out_defense", "feint",
    "high_pain_threshold", "below_zero", "wounded_part", "drop",
    "torso", "vitals", "groin", "arm", "leg", "hand", "foot", "neck", "face", "skull", "eye",
]  # fmt: skip

DEFENSES = frozenset({"dodge", "parry", "block"})


RULES_VERSION = 2
"""Stored with each roll. Version 2 caps the Fright Check, which before was a plain success roll."""
