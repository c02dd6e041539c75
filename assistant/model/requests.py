"""Requests that the rules answer. None stands for a number that the message did not give.

Lengths are metres, weights kilograms and times seconds.
"""

from typing import TYPE_CHECKING, ClassVar, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from assistant.model.intent import Intent
from assistant.rules.expression import Comparison, Expression
from assistant.rules.terms import DEFENSES, Edge, ModifierRule, RollPurpose


class Playable:
    """No Struct, so that storage asks the catalog which kinds a field of this type may hold."""

    __slots__ = ()


class Request(Intent, Playable, frozen=True):
    """What the rules answer, given dice."""

    is_for_the_gm: ClassVar[bool] = False
    """It is secret unasked, wherever there is a GM."""

    spends_turn: ClassVar[bool] = True
    """Made on one's own turn, it counts as playing that turn. Attacks say so in the footing instead."""
    keeps_books: ClassVar[bool] = False
    """What comes of it is entered on sheets, and is taken back if the roll is corrected."""

    @property
    def unveiled(self) -> "Request":
        """With any numbers of an NPC that it keeps from the players."""
        return self

    @property
    def is_costly(self) -> bool:
        """It takes a whole distribution to answer, so one message may hold only a few."""
        return False

    def made_by(self, who: str) -> "Request":
        """The same request for that character, if it is of a kind that has one."""
        return self

    def at_distance(self, metres: float) -> "Request | None":
        """None for a kind that takes no distance."""
        return None

    def aimed_at(self, foe: str, location: str) -> "Request | None":
        """Of a request as it was asked. None for a kind that has no target."""
        return None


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
    ability: str = ""
    """On a d20 sheet's bonus, the score that stood in for a skill which is not listed."""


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
    cap: int | None = None
    """The most that the level may be, after all modifiers."""
    based_on: str = ""
    """The key of an attribute to put in place of the skill's own."""
    thrown: int | None = None
    """The total of real dice, which is judged in place of a roll."""

    @property
    def effective(self) -> int:
        level = (self.level or 0) + net(self.modifiers)
        return level if self.cap is None else min(level, self.cap)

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

    needs_level: ClassVar[bool] = True
    check: Check

    def made_by(self, who: str) -> Request:
        return replace(self, check=replace(self.check, who=who))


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
    thrown: int | None = None
    """The face of a real die, which stands in for a roll."""

    def made_by(self, who: str) -> Request:
        return replace(self, who=who)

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

    def made_by(self, who: str) -> Request:
        return replace(self, body=replace(self.body, who=who))


class Step(Part, frozen=True):
    """`only_if` looks at the latest earlier step that could succeed or fail."""

    request: AnyRequest
    only_if: Literal["success", "failure"] | None = None


class Several(Request, frozen=True):
    steps: tuple[Step, ...]

    @property
    def keeps_books(self) -> bool:  # type: ignore[override]
        return any(step.request.keeps_books for step in self.steps)

    @property
    def unveiled(self) -> Request:
        return Several(tuple(replace(step, request=step.request.unveiled) for step in self.steps))

    def made_by(self, who: str) -> Request:
        return Several(tuple(replace(step, request=step.request.made_by(who)) for step in self.steps))


class Apart(Part, frozen=True):
    """What is said of one character alone: the request's edge, or the last of its modifiers."""

    who: str
    has_the_edge: bool = False
    modifiers: int = 0


class PartyRoll(Intent, Playable, frozen=True):
    """For the characters or players in `who`, or with none for everyone in play."""

    request: AnyRoll
    who: tuple[str, ...] = ()
    apart: Apart | None = None


class Secret(Intent, frozen=True):
    request: Request | PartyRoll
    tells_outcome: bool = False
    """The group learns whether it succeeded, with no number."""


class CallForRoll(Intent, frozen=True):
    who: str
    request: Request
    is_a_save: bool = False
    """Against a player's spell, so a player may ask the GM for it."""

    @property
    def is_given_by_name(self) -> bool:
        return True


class Challenge(Intent, Playable, frozen=True):
    """`theirs.who` names the character or player who is to answer."""

    kind: Literal["quick", "regular"]
    mine: Check
    theirs: Check
    secret: bool = False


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
    drops: tuple[int, ...] = ()
    """The values of modifiers that the roll should not have had."""
    lifts: str = ""
    """Words that name a condition or a reason that the roll should not have had."""
    edge: Edge | None = None
    metres: float | None = None
    damage: int | None = None
    """What the damage of a blow should have come to."""
    foe: str = ""
    """Whom an attack was meant for."""
    location: str = ""


class Consent(Intent, frozen=True):
    """A yes or no to what is open for the sender: "tiro", "accetto", "rifiuto", "lascia stare"."""

    yes: bool
    modifiers: tuple[Modifier, ...] = ()
    notes: tuple[str, ...] = ()
    edge: Edge | None = None


class Again(Intent, frozen=True):
    """The sender's last roll once more; or, with `theirs`, the one that someone else has just made.

    `modifiers` replace its own, unless `adds` is set.
    """

    theirs: bool = False
    who: str = ""
    modifiers: tuple[Modifier, ...] | None = None
    adds: bool = False
    notes: tuple[str, ...] = ()
    target: int | None = None
