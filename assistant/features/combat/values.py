"""What is asked for in a fight. A request's second half is filled in from the sheets."""

from math import ceil
from typing import ClassVar, Literal

from msgspec.structs import replace

from assistant.model.intent import Intent, LookUp
from assistant.model.requests import Check, CheckRoll, D20Check, DiceRoll, Modifier, Request
from assistant.rules import healing
from assistant.rules.expression import Expression, Number
from assistant.rules.footing import POSTURES, Blow, Status
from assistant.rules.ranges import scale_step
from assistant.rules.terms import Edge
from assistant.rules.wounds import Hit

UNKNOWN_FOE = "?"
"""Someone who was described, so that the last one fought will not do."""


class BookedCheck(CheckRoll, frozen=True, kw_only=True):
    keeps_books: ClassVar[bool] = True
    is_overruled: bool = False
    """The GM allows it, whatever the rules say."""
    roller: int = 0
    concealed: bool = False

    @property
    def unveiled(self) -> Request:
        return replace(self, concealed=False)


class Attack(BookedCheck, frozen=True):
    """`check` names the attacker and the weapon. A modifier with a rule is an option that was given a number."""

    spends_turn: ClassVar[bool] = False
    foe: str = ""
    manner: Literal["", "melee", "shot", "unarmed"] = ""
    usage: str = ""
    location: str = "torso"
    all_out: Literal["", "determined", "strong", "double"] = ""
    moving: bool = False
    rapid: bool = False
    deceptive: int = 0
    """What it takes off the skill."""
    metres: float | None = None
    shots: int = 1
    count: int = 1
    """Of attacks; 0 for all that a d20 weapon has."""
    bonuses: tuple[int, ...] = ()
    """Of d20 attacks, in place of the sheet's."""
    nth: int = 0
    """Which of a d20 weapon's attacks, from 0."""
    edge: Edge | None = None
    armor_class: int | None = None
    unaware: bool = False
    with_damage: bool = False
    damage: str = ""
    adds: int = 0
    extra: str = ""
    """Dice on top of the weapon's, as written."""

    target: int = 0
    blow: Blow | None = None
    recoil: int = 1
    opens: bool = True
    """It is the first of its message, and so may begin the attacker's turn."""
    half_range: float = 0

    def aimed_at(self, foe: str, location: str) -> Request | None:
        kept = tuple(each for each in self.check.modifiers if not (location and each.rule == self.location))
        check = replace(self.check, modifiers=kept)
        return replace(self, check=check, foe=foe or self.foe, location=location or self.location)

    def at_distance(self, metres: float) -> Request | None:
        if self.blow is None:
            return replace(self, metres=metres, check=_with_range(self.check, 0))
        if self.metres is None:
            return None
        blow = replace(self.blow, halved=0 < self.half_range <= metres)
        return replace(self, metres=metres, blow=blow, check=_with_range(self.check, -scale_step(metres)))


class D20Attack(D20Check, frozen=True):
    spends_turn: ClassVar[bool] = False
    keeps_books: ClassVar[bool] = True
    foe: str = ""
    victim: int = 0
    blow: Blow = Blow(0)
    hides_bonus: bool = False
    hides_target: bool = False

    @property
    def unveiled(self) -> Request:
        return replace(self, hides_bonus=False, hides_target=False)


class Feint(BookedCheck, frozen=True):
    foe: str = ""

    target: int = 0
    theirs: Check = Check()
    hides_theirs: bool = False

    @property
    def unveiled(self) -> Request:
        return replace(self, concealed=False, hides_theirs=False)


class Defense(BookedCheck, frozen=True):
    spends_turn: ClassVar[bool] = False
    weapon: str = ""
    retreats: bool = False
    drops: bool = False
    """The dodge ends on the ground."""

    hits: int = 1


class LateDamage(DiceRoll, frozen=True):
    """A weapon's damage with no hit waiting for it, which the GM may apply to `foe`."""

    spends_turn: ClassVar[bool] = False
    foe: str = ""
    harm: str = ""
    location: str = "torso"


class Damage(DiceRoll, frozen=True):
    spends_turn: ClassVar[bool] = False
    keeps_books: ClassVar[bool] = True
    expression: Expression = Number(0)
    adds: int = 0
    extra: Expression | None = None
    """Dice on top of the weapon's."""
    harm: str = ""
    """Its type, for a weapon that has none."""
    halved: bool = False
    doubled: bool = False
    """A d20 table's critical hit: twice the dice, and the adds once."""

    foe: str = ""
    victim: int = 0
    attacker: int = 0
    hit: Hit = Hit()
    is_early: bool = False
    """The defense is still to come."""
    concealed: bool = False

    def made_by(self, who: str) -> Request:
        return replace(self, who=who)

    @property
    def unveiled(self) -> Request:
        return replace(self, concealed=False)


class Resistance(BookedCheck, frozen=True):
    """With no `kind`, whichever is due first."""

    spends_turn: ClassVar[bool] = False
    kind: str = ""

    heals: int = 0


class FirstAid(BookedCheck, frozen=True):
    patient: str = ""
    stated_tl: int | None = None

    target: int = 0
    tl: int = healing.USUAL_TL
    hp: int = 0


class Spell(BookedCheck, frozen=True):
    cost: int | None = None
    patient: str = ""
    heals: int = 0
    """Hit points for the patient, if it succeeds."""

    def at_distance(self, metres: float) -> Request | None:
        return replace(self, check=_with_range(self.check, -ceil(metres)))


def _with_range(check: Check, value: int) -> Check:
    others = tuple(each for each in check.modifiers if each.rule != "range")
    return replace(check, modifiers=(*others, Modifier(value, rule="range")) if value else others)


class SaveForHalf(D20Check, frozen=True):
    keeps_books: ClassVar[bool] = True
    damage: Expression = Number(0)
    hides_bonus: bool = False

    @property
    def unveiled(self) -> Request:
        return replace(self, hides_bonus=False)


class SavesForHalf(Request, frozen=True):
    """Against one roll of the damage."""

    keeps_books: ClassVar[bool] = True
    saves: tuple[SaveForHalf, ...]

    @property
    def unveiled(self) -> Request:
        return SavesForHalf(tuple(replace(each, hides_bonus=False) for each in self.saves))


class Veiled(BookedCheck, frozen=True):
    keeps_books: ClassVar[bool] = False


class Maneuver(Intent, frozen=True):
    kind: Literal["aim", "evaluate", "all_out_defense", "wait", "nothing"]
    who: str = ""
    foe: str = ""
    guard: str = ""
    ends_turn: bool = False

    @property
    def goes_along(self) -> bool:
        return self.kind == "nothing"


class StandingOrder(Intent, frozen=True):
    """With no `defense`, the order is withdrawn."""

    defense: str
    who: str = ""

    @property
    def is_given_by_name(self) -> bool:
        return True


class PassUp(Intent, frozen=True):
    who: str = ""


class SetStates(Intent, frozen=True):
    who: str = ""
    gained: tuple[Status, ...] = ()
    lost: tuple[str, ...] = ()
    rounds: int | None = None
    others: tuple[str, ...] = ()
    """Further characters, who get the same."""

    @property
    def goes_along(self) -> bool:
        return all(each.key not in POSTURES for each in self.gained)


class ShowStanding(LookUp, frozen=True):
    pass
