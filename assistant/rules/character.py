"""What follows from the values stated on a sheet, and from a character's wounds, fatigue and load."""

import re
from collections.abc import Mapping
from typing import Literal, TypeAlias

from msgspec import Struct

from assistant.rules.encumbrance import (
    LOAD_LIMITS,
    encumbered_move,
    encumbrance_level,
    halved,
    is_exhausted,
    is_wounded,
)
from assistant.rules.expression import Brackets, Dice, Expression, Factor, Number, Product, plus, terms_of
from assistant.rules.strength import basic_lift

Threshold: TypeAlias = Literal[
    "exhausted", "spent", "rested", "wounded", "consciousness", "survival", "conscious", "healed", "down"
]

REST_SECONDS_PER_FP = 600
PRIMARY = ("st", "dx", "iq", "ht")
SENSES = ("vision", "hearing", "taste_smell", "touch")
_EQUAL_TO = {"hp": "st", "fp": "ht", "will": "iq", "per": "iq", "fright": "will", **dict.fromkeys(SENSES, "per")}
ATTRIBUTES = (*PRIMARY, *_EQUAL_TO, "basic_speed", "basic_move", "basic_lift", "dodge", "parry", "block")
FIGURES = ("sm", "tl", "db")
"""Stated on a sheet, and never rolled against."""
SCORES = {"st": "str", "dx": "dex", "ht": "con", "iq": "int", "wisdom": "wis", "charisma": "cha"}
"""A d20 sheet's ability scores, by the key of the check that each gives its modifier to."""
SAVE = " save"
"""Ends the key of a saving throw on an ability."""

_DAMAGE = re.compile(r"(\d{0,3})d(\d{0,3})(?: ?([-−–+]) ?(\d{1,4}))?(?:[x×](\d{1,4}))?(?![\w+-]| [-−–+])", re.I)


def value_of(key: str, stated: Mapping[str, float]) -> float | None:
    """None when the sheet has neither the value nor what it derives from."""
    if key in stated:
        return stated[key]
    if key in _EQUAL_TO:
        return value_of(_EQUAL_TO[key], stated)
    if key == "basic_speed" and "dx" in stated and "ht" in stated:
        return (stated["dx"] + stated["ht"]) / 4
    if key == "basic_lift" and "st" in stated:
        return basic_lift(int(stated["st"]))
    if key in ("basic_move", "dodge") and (speed := level_of("basic_speed", stated)) is not None:
        return speed + 3 if key == "dodge" else speed
    return None


def level_of(key: str, stated: Mapping[str, float]) -> int | None:
    value = value_of(key, stated)
    return None if value is None else int(value)


class Pool(Struct, frozen=True):
    left: int
    full: int


class State(Struct, frozen=True):
    """How a character is doing. None stands for what the sheet is too bare to tell."""

    fp: Pool | None
    hp: Pool | None
    load: float = 0
    encumbrance: int = 0
    overloaded: bool = False
    exhausted: bool = False
    wounded: bool = False
    move: int | None = None
    dodge: int | None = None
    d20: bool = False
    temporary_hp: int = 0


def pool_of(key: str, stated: Mapping[str, float], lost: int) -> Pool | None:
    # Machines and spirits have 0 of a pool that they do without.
    full = level_of(key, stated)
    return Pool(full - lost, full) if full else None


def state_of(stated: Mapping[str, float], fp_lost: int, hp_lost: int, load: float, dodge_bonus: int = 0) -> State:
    fp, hp = pool_of("fp", stated, fp_lost), pool_of("hp", stated, hp_lost)
    lift = value_of("basic_lift", stated)
    level = encumbrance_level(load, lift) if lift else 0
    encumbrance = len(LOAD_LIMITS) - 1 if level is None else level
    exhausted = fp is not None and is_exhausted(fp.left, fp.full)
    wounded = hp is not None and is_wounded(hp.left, hp.full)
    move, dodge = level_of("basic_move", stated), level_of("dodge", stated)
    if move:
        move = encumbered_move(move, encumbrance)
        for _ in range(exhausted + wounded):
            move = halved(move)
    if dodge is not None:
        dodge = (halved(dodge - encumbrance) if wounded else dodge - encumbrance) + dodge_bonus
    return State(fp, hp, load, encumbrance, level is None, exhausted, wounded, move, dodge)


def injury_from_fatigue(fp_left: int, fp_lost: int) -> int:
    """Each FP lost at 0 FP or less also costs 1 HP."""
    return max(0, fp_lost - max(fp_left, 0))


def survival_rolls(before: Pool, after: Pool) -> int:
    """One at -1 × HP and one at each further multiple."""
    return max(0, max(0, -after.left // after.full) - max(0, -before.left // before.full))


def thresholds_crossed(before: State, after: State) -> tuple[Threshold, ...]:
    crossed: dict[Threshold, bool] = {}
    if before.fp and after.fp:
        crossed["exhausted"] = after.exhausted and not before.exhausted
        crossed["rested"] = before.exhausted and not after.exhausted
        crossed["spent"] = after.fp.left <= 0 < before.fp.left
    if before.hp and after.hp:
        crossed["wounded"] = after.wounded and not before.wounded
        crossed["consciousness"] = after.hp.left <= 0 < before.hp.left
        crossed["survival"] = survival_rolls(before.hp, after.hp) > 0
        crossed["conscious"] = before.hp.left <= 0 < after.hp.left
        crossed["healed"] = before.wounded and not after.wounded
    return tuple(threshold for threshold, happened in crossed.items() if happened)


def damage_dice(written: str, adds: int = 0) -> Expression | None:
    """The dice that a sheet's damage begins with, as in "1d+2 cut" or "6dx2(5) burn"."""
    found = _DAMAGE.match(written)
    if found is None:
        return None
    count, sides, sign, number, multiplier = found.groups()
    adds += int(number or 0) * (1 if sign == "+" else -1)
    dice = plus(Dice(int(count or 1), int(sides or 6)), adds)
    if multiplier:
        dice = Product(Brackets(dice) if adds else dice, (Factor("*", Number(int(multiplier))),))
    return dice


def dice_count(damage: Expression) -> int:
    """Of what `damage_dice` gives."""
    match damage:
        case Product(first, (Factor(_, Number(times)),)):
            return dice_count(first.inner if isinstance(first, Brackets) else first) * times
        case _:
            return sum(term.operand.count for term in terms_of(damage) if isinstance(term.operand, Dice))
