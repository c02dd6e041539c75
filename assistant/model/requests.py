"""Requests that the rules answer. None stands for a number that the message did not give.

Lengths are metres, weights kilograms and times seconds.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from assistant.model.intent import Intent
from assistant.rules.expression import Comparison, Expression
from assistant.rules.terms import (
    DEFENSES,
    Aim,
    Edge,
    JumpKind,
    LiftWay,
    ModifierRule,
    Pace,
    RollPurpose,
    Surface,
    Terrain,
)


class Part(Struct, frozen=True, omit_defaults=True):
    pass


class Modifier(Part, frozen=True):
    value: int
    reason: str = ""
    rule: ModifierRule | None = None
    """Set, in place of a reason, on one that the rules add, such as "encumbrance" or "range"."""


def net(modifiers: tuple[Modifier, ...]) -> int:
    return sum([modifier.value for modifier in modifiers])


class Check(Part, frozen=True):
    """Something to roll 3d6 against."""

    name: str = ""
    """In the player's own spelling."""
    key: str = ""
    """The same in every language: "dx", "dodge", "lockpicking"; the folded name for an unknown skill."""
    level: int | None = None
    modifiers: tuple[Modifier, ...] = ()
    notes: tuple[str, ...] = ()
    """Circumstances named without a number, such as "al buio"."""
    who: str = ""
    hyphenated: bool = False
    """The level was written as in "Broadsword-15", which could also be a penalty."""
    default_from: str = ""
    """Set when `level` is the default of an unlearned skill: the key of the attribute that it comes from."""
    default_penalty: int = 0

    @property
    def effective(self) -> int:
        return (self.level or 0) + net(self.modifiers)

    @property
    def is_defense(self) -> bool:
        return self.key in DEFENSES


class Body(Part, frozen=True):
    """The numbers of whoever performs a feat. `move` is Basic Move, before encumbrance."""

    who: str = ""
    st: int | None = None
    dx: int | None = None
    ht: int | None = None
    move: int | None = None
    basic_lift: float | None = None
    fp: int | None = None
    max_fp: int | None = None
    hp: int | None = None
    max_hp: int | None = None
    encumbrance: int | None = None
    load: float | None = None
    skill: int | None = None
    """The feat's own skill (Climbing, Running, Hiking, Swimming, Throwing), before encumbrance."""
    wounded: bool = False
    exhausted: bool = False


class SuccessRoll(Intent, frozen=True):
    check: Check


class DiceRoll(Intent, frozen=True):
    expression: Expression
    repeat: int = 1
    label: str = ""
    purpose: RollPurpose | None = None
    goal: int | None = None
    """A total to compare with, for dice that are neither 3d6 nor a d20."""
    comparison: Comparison = ">="
    who: str = ""


class D20Check(Intent, frozen=True):
    """With no modifiers and a `key`, the bonus may come from a sheet. With no target it is a plain d20 roll."""

    modifiers: tuple[Modifier, ...] = ()
    target: int | None = None
    edge: Edge | None = None
    name: str = ""
    key: str = ""
    who: str = ""
    bonus_dice: Expression | None = None
    notes: tuple[str, ...] = ()

    @property
    def modifier(self) -> int:
        return net(self.modifiers)


class Attempts(Intent, frozen=True):
    """Up to `tries` rolls, or until one succeeds. Each failure may cost FP, HP or a growing penalty."""

    check: Check
    tries: int | None = None
    fp_cost: int = 0
    hp_cost: int = 0
    penalty: int = 0
    seconds_each: float | None = None


class Contest(Intent, frozen=True):
    kind: Literal["quick", "regular"]
    sides: tuple[Check, ...]
    round_seconds: float | None = None


class Feat(Intent, frozen=True, kw_only=True):
    body: Body = Body()
    modifiers: tuple[Modifier, ...] = ()
    played: bool = False
    """Declared as an action, so its dice are rolled and its FP charged. A question only gets figures."""
    notes: tuple[str, ...] = ()


class Climb(Feat, frozen=True):
    surface: Surface | None = None
    height: float | None = None
    seconds: float | None = None
    combat_speed: bool = False
    roped: bool = False
    rope_length: float | None = None


class Run(Feat, frozen=True):
    pace: Pace = "plain"
    seconds: float | None = None
    distance: float | None = None


class Hike(Feat, frozen=True):
    terrain: Terrain | None = None
    weather: float | None = None
    bad_weather: bool = False
    """Named without a factor, which only the GM can give."""
    succeeded: bool | None = None
    """The outcome of a Hiking roll that was already made."""
    group: tuple[int, ...] = ()
    """Each member's Hiking, for one roll under a leader."""
    leadership: int | None = None
    days: int | None = None
    distance: float | None = None
    whole_party: bool = False
    """`group` and `leadership` come from the sheets in play; `body.who`, if given, leads."""


class Swim(Feat, frozen=True):
    seconds: float | None = None
    distance: float | None = None
    deliberate: bool = False
    full_speed: bool = False


class Jump(Feat, frozen=True):
    kind: JumpKind = "long"
    run_up: float | None = 0
    """None for a run-up of unstated length."""
    gap: float | None = None


class Throw(Feat, frozen=True):
    weight: float | None = None
    distance: float | None = None
    aim: Aim | None = None
    target_size: float | None = None
    target_speed: float = 0
    fragile: bool = False
    """A fragile object or a person, which takes damage too."""
    in_hand: bool = True


class Lift(Feat, frozen=True):
    """With no `way`, all five are listed."""

    way: LiftWay | None = None
    weight: float | None = None
    run_up: bool = False
    helpers: tuple[Body, ...] = ()
    seconds: float | None = None


class Fall(Feat, frozen=True):
    height: float | None = None


class Encumbrance(Feat, frozen=True):
    pass


class StrengthDamage(Feat, frozen=True):
    """Thrust and swing; when played, `kind` is rolled with the modifiers added."""

    kind: Literal["thrust", "swing"] | None = None
    weapon: str | None = None
    """The damage of this weapon on the sheet instead; "" for the one just rolled, or the only one."""
    weapon_key: str = ""


class RangeModifier(Intent, frozen=True):
    distance: float | None = None
    speed: float = 0
    size: float | None = None


class Multiply(Intent, frozen=True):
    factors: tuple[int, ...]
    amount: int | None = None


class Odds(Intent, frozen=True):
    """For a DiceRoll with no goal, the whole distribution."""

    of: SuccessRoll | D20Check | Contest | DiceRoll
    focus: Literal["success", "failure", "critical_success", "critical_failure"] = "success"


class Verdict(Intent, frozen=True):
    """A rules question about dice already rolled: "con 15 un 5 è critico?"."""

    effective: int
    total: int
    about: Literal["critical", "margin", "outcome"] = "outcome"


Single: TypeAlias = (
    SuccessRoll
    | DiceRoll
    | D20Check
    | Attempts
    | Contest
    | Climb
    | Run
    | Hike
    | Swim
    | Jump
    | Throw
    | Lift
    | Fall
    | Encumbrance
    | StrengthDamage
    | RangeModifier
    | Multiply
    | Odds
    | Verdict
)


class Step(Part, frozen=True):
    """`only_if` looks at the latest earlier step that could succeed or fail."""

    request: Single
    only_if: Literal["success", "failure"] | None = None


class Several(Intent, frozen=True):
    steps: tuple[Step, ...]


Request: TypeAlias = Single | Several
