"""What a fighter carries from one turn to the next. It is stored under these field names: add, never rename.

Nothing is written when a turn passes. Each value is marked with the turn that it belongs to, and `at_turn` works out
what is left of it. A turn's mark is a number that the table gives only once; with no turn order it is 0.
"""

from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

DueKind: TypeAlias = Literal["death", "knockdown", "consciousness", "stun", "recovery"]

BLOWS = ("defense", "damage")
FALLEN = ("unconscious", "dead")
POSTURES = ("prone", "kneeling", "sitting")


class Kept(Struct, frozen=True, omit_defaults=True):
    pass


class Status(Kept, frozen=True):
    """`name` is the table's own word, for a state that the rules do not know."""

    key: str
    name: str = ""
    mental: bool = False
    until: tuple[int, int] | None = None
    """The round and the place in the turn order at which it ends."""


class Focus(Kept, frozen=True):
    """Turns spent aiming at a foe or sizing them up, or the penalty that a feint won."""

    target: int
    value: int
    age: int = 0
    """In turns."""


class Blow(Kept, frozen=True):
    """An attack that hit, kept by its target until it is defended or its damage is dealt."""

    attacker: int
    weapon: str = ""
    damage: str = ""
    location: str = "torso"
    kind: Literal["melee", "thrown", "arrow", "bullet"] = "melee"
    hits: int = 1
    halved: bool = False
    adds: int = 0
    extra: str = ""
    """Dice on top of the weapon's."""
    deceptive: int = 0
    feint: int = 0
    no_defense: str = ""
    """Why none is allowed."""
    tried: str = ""
    """The defense that failed, where All-Out Defense allows another."""
    asked_ahead: bool = False
    """The attacker has asked for the damage, should it get through."""
    rolled: tuple[int, ...] = ()
    """Damage that was rolled before the defense."""
    is_natural: bool = False
    """A d20 attack's natural 20."""


class Due(Kept, frozen=True):
    """A blow to answer, or a roll that a wound calls for."""

    kind: DueKind | Literal["defense", "damage"]
    turn: int = 0
    """The table's turn in which it arose. It lapses with that turn."""
    at: float = 0
    step: int = 0
    """The change that made it due."""
    modifier: int = 0
    major: bool = False
    blow: Blow | None = None


class Footing(Kept, frozen=True):
    turn: int = 0
    """The fighter's own latest turn."""
    at: float = 0
    """When it was last written. With no turn order, it lapses by the clock."""
    maneuver: str = ""
    guard: str = ""
    """The defense that All-Out Defense favours, or "double"."""
    parries: tuple[str, ...] = ()
    blocked: bool = False
    retreated_from: int | None = None
    swung: str = ""
    hurt: int = 0
    """Hit points lost since that turn began."""
    shock: int = 0
    checked: tuple[str, ...] = ()
    """The rolls at the start of a turn that have been made, or that this turn does not call for."""
    aim: Focus | None = None
    evaluated: Focus | None = None
    feinted: Focus | None = None
    weapon: str = ""
    target: int | None = None
    standing_order: str = ""
    fight: int = 0
    """The first turn of the fight that the standing order was given in."""
    dues: tuple[Due, ...] = ()


def next_turn(footing: Footing, shock: int, turns: int = 1) -> Footing:
    """`turns` of the fighter's own later."""
    return Footing(
        turn=footing.turn,
        at=footing.at,
        shock=shock if turns == 1 else 0,
        aim=footing.aim and replace(footing.aim, age=footing.aim.age + turns),
        evaluated=_aged(footing.evaluated, turns),
        feinted=_aged(footing.feinted, turns),
        weapon=footing.weapon,
        target=footing.target,
        standing_order=footing.standing_order,
        fight=footing.fight,
        dues=footing.dues,
    )


def at_turn(footing: Footing, shock: int, latest: int, previous: int | None) -> Footing:
    """`latest` and `previous` mark the fighter's last two turns, and `shock` is what `footing.hurt` comes to."""
    if footing.turn == latest:
        return footing
    return replace(next_turn(footing, shock, 1 if footing.turn == previous else 2), turn=latest)


def _aged(focus: Focus | None, turns: int) -> Focus | None:
    """It helps only in the very next turn."""
    return replace(focus, age=1) if focus and focus.age + turns == 1 else None
