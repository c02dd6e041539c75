"""Physical feats, and what came of them. Lengths are metres, weights kilograms and times seconds."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from assistant.model import requests
from assistant.model.requests import Body, Check, Feat
from assistant.model.rolls import GameResult, throw_facts
from assistant.rules.exertion import Exertion, Stamina
from assistant.rules.expression import Expression
from assistant.rules.falling import Impact
from assistant.rules.rolling import Throws
from assistant.rules.strength import Damage
from assistant.rules.success import Roll
from assistant.rules.terms import Aim, JumpKind, LiftWay, Pace, Surface, Terrain

Assumption: TypeAlias = Literal["fp_from_ht", "average_fp", "average_hp", "average_move"]


class Climb(Feat, frozen=True):
    skill_key = "climbing"
    surface: Surface | None = None
    height: float | None = None
    seconds: float | None = None
    combat_speed: bool = False
    roped: bool = False
    rope_length: float | None = None


class Run(Feat, frozen=True):
    skill_key = "running"
    pace: Pace = "plain"
    seconds: float | None = None
    distance: float | None = None


class Hike(Feat, frozen=True):
    skill_key = "hiking"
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
    skill_key = "swimming"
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
    skill_key = "throwing"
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
    extra_dice: Expression | None = None
    foe: str = ""


class Mobility(Struct, frozen=True):
    """Basic Move, what slows it, and the Move that is left."""

    basic: int
    move: int
    encumbrance: int = 0
    wounded: bool = False
    exhausted: bool = False


class FeatResult(GameResult, frozen=True, kw_only=True):
    """`check` is what the feat rolls against, when that is known; `made` its rolls, when it was played out."""

    request: requests.Feat
    check: Check | None = None
    made: tuple[Roll, ...] = ()
    assumed: tuple[Assumption, ...] = ()

    @property
    def who(self) -> str:
        return self.request.body.who

    def rolls(self) -> Iterable[Roll]:
        return self.made


class LastingResult(FeatResult, frozen=True, kw_only=True):
    """`speed` is in metres a second. `course` is None when neither a time nor a distance was given."""

    speed: float | None
    course: Exertion | None
    stamina: Stamina

    @property
    def fp_lost(self) -> int:
        return self.course.fp_lost if self.course else 0

    @property
    def spent(self) -> bool:
        return self.fp_lost > 0 and self.fp_lost >= self.stamina.fp

    def facts(self) -> dict[str, Any]:
        facts: dict[str, Any] = {"speed": self.speed, "rolls": len(self.made), "fp_lost": self.fp_lost}
        if self.course:
            facts |= {"seconds": self.course.seconds, "m": self.speed and self.course.metres}
        if self.check:
            facts["effective"] = self.check.effective
        return facts


class RunResult(LastingResult, frozen=True, kw_only=True):
    intent = "run"
    request: Run
    mobility: Mobility
    pace: Pace
    interval: int | None
    no_sprint: bool


class SwimResult(LastingResult, frozen=True, kw_only=True):
    """`fatigue_rolls` are the places in `made` of the rolls against `endurance`, at full speed."""

    intent = "swim"
    request: Swim
    mobility: Mobility | None
    endurance: int | None = None
    fatigue_rolls: frozenset[int] = frozenset()

    @property
    def succeeded(self) -> bool | None:
        return not self.spent if self.made else None

    def facts(self) -> dict[str, Any]:
        return {**super().facts(), "drowned": self.spent}


class ClimbResult(LastingResult, frozen=True, kw_only=True):
    """`plan` is the whole climb. `drop` is the height at a failed roll, and `impact` the landing, if no rope held."""

    intent = "climb"
    request: Climb
    surface: Surface
    plan: Exertion | None
    drop: float | None = None
    impact: Impact | None = None

    @property
    def succeeded(self) -> bool | None:
        return self.drop is None if self.request.played else None

    @property
    def hp_lost(self) -> int:
        return self.impact.injury if self.impact else 0

    def facts(self) -> dict[str, Any]:
        return {**super().facts(), "fell": self.drop, "hp_lost": self.hp_lost}


class HikeResult(FeatResult, frozen=True, kw_only=True):
    """A day's kilometres without and with a successful roll, and those of each day that was rolled for."""

    intent = "hike"
    request: Hike
    mobility: Mobility
    plain_km: float
    better_km: float
    days: tuple[float, ...] = ()

    @property
    def km(self) -> float:
        return self.days[0] if self.days else self.better_km if self.request.succeeded else self.plain_km

    @property
    def total_km(self) -> float:
        return round(sum(self.days) or self.km * (self.request.days or 1), 6)

    @property
    def succeeded(self) -> bool | None:
        return self.made[0].succeeded if self.made else None

    def facts(self) -> dict[str, Any]:
        return {"km": self.km, "total_km": self.total_km, "move": self.mobility.move}


class JumpResult(FeatResult, frozen=True, kw_only=True):
    intent = "jump"
    request: Jump
    basic_move: int
    cm: float

    @property
    def gap_cm(self) -> float | None:
        return self.request.gap and round(self.request.gap * 100, 6)

    @property
    def succeeded(self) -> bool | None:
        return None if self.gap_cm is None else self.cm >= self.gap_cm

    def facts(self) -> dict[str, Any]:
        return {"cm": self.cm, "cleared": self.succeeded}


class ThrowResult(FeatResult, frozen=True, kw_only=True):
    """`dealt` is the damage rolled for the target and `taken` that for a fragile object."""

    intent = "throw"
    request: Throw
    st: int
    weight: float
    basic_lift: float
    grip: LiftWay
    modifier: float
    metres: float
    damage: Damage | None
    dealt: Throws | None = None
    taken: Throws | None = None

    @property
    def succeeded(self) -> bool | None:
        if self.made:
            return self.made[0].succeeded
        return None if self.request.distance is None else self.request.distance <= self.metres

    def facts(self) -> dict[str, Any]:
        facts = {
            "m": self.metres,
            "hands": 1 if self.grip == "one_hand" else 2,
            "damage": self.damage and str(self.damage),
        }
        if self.check:
            facts["effective"] = self.check.effective
        if self.made:
            facts |= {"total": self.made[0].total, "outcome": self.made[0].outcome}
        return facts | {name: roll.totals[0] for name, roll in (("dealt", self.dealt), ("taken", self.taken)) if roll}


class LiftResult(FeatResult, frozen=True, kw_only=True):
    """`tiring` says that the weight costs 1 FP a second on the back; `carried` is for how long it was borne."""

    intent = "lift"
    request: Lift
    basic_lifts: tuple[float, ...]
    kg: float
    tiring: bool = False
    carried: int = 0

    @property
    def succeeded(self) -> bool | None:
        return None if self.request.weight is None else self.request.weight <= self.kg

    @property
    def fp_lost(self) -> int:
        return self.carried

    def facts(self) -> dict[str, Any]:
        basic_lift = round(sum(self.basic_lifts), 6)
        return {"kg": self.kg, "basic_lift": basic_lift, "lifted": self.succeeded, "fp_lost": self.fp_lost}


class FallResult(FeatResult, frozen=True, kw_only=True):
    intent = "fall"
    impact: Impact

    @property
    def hp_lost(self) -> int:
        return self.impact.injury

    def facts(self) -> dict[str, Any]:
        return {"speed": self.impact.speed, "damage": str(self.impact.damage), "hp_lost": self.hp_lost}


class EncumbranceResult(FeatResult, frozen=True, kw_only=True):
    """`level` is None when no load was given, or one past the last level."""

    intent = "encumbrance"
    basic_lift: float | None
    level: int | None
    mobility: Mobility | None

    def facts(self) -> dict[str, Any]:
        return {"level": self.level, "basic_lift": self.basic_lift, "move": self.mobility and self.mobility.move}


class StrengthDamageResult(FeatResult, frozen=True, kw_only=True):
    intent = "strength_damage"
    request: StrengthDamage
    st: int
    thrust: Damage
    swing: Damage
    throws: Throws | None = None

    def facts(self) -> dict[str, Any]:
        return {
            "thrust": str(self.thrust),
            "swing": str(self.swing),
            **(throw_facts(self.throws) if self.throws else {}),
        }
