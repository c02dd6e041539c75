"""Requests that the rules answer. None stands for a number that the message did not give.

Lengths are metres, weights kilograms and times seconds.
"""

from typing import TYPE_CHECKING, ClassVar, Literal, TypeAlias

from msgspec import Struct

from assistant.model.intent import Intent
from assistant.rules.expression import Comparison, Expression
from assistant.rules.terms import DEFENSES, Edge, ModifierRule, RollPurpose


class Playable:
    """No Struct, so that storage asks the catalog which kinds a field of this type may hold."""

    __slots__ = ()


class Request(Intent, Playable, frozen=True):
    """What the rules answer, given dice."""

    @property
    def is_costly(self) -> bool:
        """It takes a whole distribution to answer, so one message may hold only a few."""
        return False


if TYPE_CHECKING:
    AnyRequest: TypeAlias = Request
    AnyRoll: TypeAlias = "CheckRoll | D20Check"
else:
    AnyRequest = AnyRoll = Playable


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


class CheckRoll(Request, frozen=True):
    """A kind of roll made on one Check. Sheets, conditions, calls, party rolls and corrections all work on that."""

    check: Check


class SuccessRoll(CheckRoll, frozen=True):
    pass


class DiceRoll(Request, frozen=True):
    expression: Expression
    repeat: int = 1
    label: str = ""
    purpose: RollPurpose | None = None
    goal: int | None = None
    """A total to compare with, for dice that are neither 3d6 nor a d20."""
    comparison: Comparison = ">="
    who: str = ""


class D20Check(Request, frozen=True):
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


class Feat(Request, frozen=True, kw_only=True):
    skill_key: ClassVar[str] = ""
    """The skill that `body.skill` is a level of."""
    body: Body = Body()
    modifiers: tuple[Modifier, ...] = ()
    played: bool = False
    """Declared as an action, so its dice are rolled and its FP charged. A question only gets figures."""
    notes: tuple[str, ...] = ()


class Step(Part, frozen=True):
    """`only_if` looks at the latest earlier step that could succeed or fail."""

    request: AnyRequest
    only_if: Literal["success", "failure"] | None = None


class Several(Request, frozen=True):
    steps: tuple[Step, ...]


class PartyRoll(Intent, Playable, frozen=True):
    """For the characters or players in `who`, or with none for everyone in play."""

    request: AnyRoll
    who: tuple[str, ...] = ()


class Secret(Intent, frozen=True):
    request: Request | PartyRoll


class CallForRoll(Intent, frozen=True):
    who: str
    request: AnyRoll


class Challenge(Intent, Playable, frozen=True):
    """`theirs.who` names the character or player who is to answer."""

    kind: Literal["quick", "regular"]
    mine: Check
    theirs: Check


class Party(Struct, Playable, frozen=True, tag=True):
    """One roll for each character. Those `left_out` had no number to roll against."""

    requests: tuple[AnyRoll, ...]
    left_out: tuple[AnyRoll, ...] = ()


class Correct(Intent, frozen=True):
    """The same dice judged again. `modifiers` replace the roll's own, unless they were forgotten ones (`adds`)."""

    modifiers: tuple[Modifier, ...] | None = None
    level: int | None = None
    target: int | None = None
    adds: bool = False
    condition: str = ""
    """Words that name one of the table's conditions, which the roll should have had."""
    name: str = ""
    """The skill that should have been rolled."""
    key: str = ""
