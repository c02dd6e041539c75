"""Changes to fatigue, hit points and load. An empty `who` means the sender's own character."""

from typing import Any, Literal

from assistant.model.intent import Intent
from assistant.model.records import state_facts
from assistant.model.result import Result
from assistant.model.rolls import DiceResult
from assistant.rules.character import State, Threshold
from assistant.rules.expression import Expression
from assistant.rules.wounds import Wound


class ChangePool(Intent, frozen=True):
    """`ambiguous` is the Italian "PF": fatigue on a GURPS sheet, hit points on a d20 one."""

    pool: Literal["fp", "hp", "ambiguous"]
    change: int
    who: str = ""
    reaches: bool = False
    """`change` is the value that the pool is to have."""
    dice: Expression | None = None
    """The amount is rolled, and `change` gives only its sign."""
    harm: str | None = None
    """The type of damage, when it is to go through DR and its multiplier."""
    temporary: bool = False
    """A gain of temporary hit points."""
    location: str = "torso"
    dr: int | None = None
    divisor: float = 1
    maximum: int | None = None
    """A new maximum, stated with the value reached."""


class MeantHitPoints(Intent, frozen=True):
    """The "PF" just lost were punti ferita."""


class MeantDamage(Intent, frozen=True):
    """The hit points just lost were damage, from which DR is still to be taken."""


class Dealt(Intent, frozen=True):
    """Damage to an NPC on a player's word, which only the GM may apply."""

    change: ChangePool


class Rest(Intent, frozen=True):
    seconds: float
    who: str = ""


class Carry(Intent, frozen=True):
    kg: float
    relative: bool = False
    who: str = ""


class Recover(Intent, frozen=True):
    """Back to full; with no pool, both."""

    pool: Literal["fp", "hp", "ambiguous"] | None = None
    who: str = ""
    is_sleep: bool = False
    """On a d20 sheet it is a long rest, and gives back hit points."""


class ForParty(Intent, frozen=True):
    """The same change for every character in play."""

    change: ChangePool | Rest | Recover


class Together(Intent, frozen=True):
    """Changes that are all made, or none."""

    changes: tuple[Intent, ...]


class PoolsChanged(Result, frozen=True):
    """`state` is withheld for an NPC in front of the players. Changes are negative for a loss."""

    intent = "pools"
    name: str
    fp_change: int
    hp_change: int
    state: State | None
    thresholds: tuple[Threshold, ...] = ()
    about: Literal["fp", "hp"] | None = None
    """The pool that was asked about, shown even if it did not change."""
    d20: bool = False
    rest_seconds: float | None = None
    fp_told: bool = False
    """The feat's own account has already said what is left."""
    rolled: DiceResult | None = None
    wounds: tuple[Wound, ...] = ()
    may_mean_damage: bool = False
    is_hurt: bool | None = None
    """All that the players learn of damage that met an NPC's DR."""
    may_mean_hp: bool = False
    absorbed: int = 0
    """The damage that temporary hit points took."""
    withheld: State | None = None
    surplus: int = 0
    """The healing that went past the maximum."""
    beyond: int = 0
    """A value that was asked for, and is above the maximum."""

    def facts(self) -> dict[str, Any]:
        changes = {"fp_change": self.fp_change, "hp_change": self.hp_change, "thresholds": list(self.thresholds)}
        return {"name": self.name, **changes, **state_facts(self.state or self.withheld)}


class LoadChanged(Result, frozen=True):
    intent = "load"
    name: str
    state: State | None
    encumbers: bool = True
    """The sheet has a Basic Lift to weigh the load against."""
    withheld: State | None = None

    def facts(self) -> dict[str, Any]:
        return {"name": self.name, **state_facts(self.state or self.withheld)}


class SeveralChanges(Result, frozen=True):
    """Those to the first character are summed up in the facts, and `changes` gives each."""

    changes: tuple[Result, ...]

    @property
    def intent(self) -> str:  # type: ignore[override]
        return self.changes[0].intent

    def facts(self) -> dict[str, Any]:
        each = [{"intent": change.intent, **change.facts()} for change in self.changes]
        merged: dict[str, Any] = {}
        for facts in (facts for facts in each if facts.get("name") == each[0].get("name")):
            added = {
                key: merged[key] + facts[key]
                for key in ("fp_change", "hp_change", "thresholds")
                if key in merged and key in facts
            }
            merged |= facts | added
        del merged["intent"]
        return {**merged, "changes": each}


class PoolWordOffered(Result, frozen=True):
    intent = "offer"


class DamageOffered(Result, frozen=True):
    """`change` has its amount, and waits for the GM's tap."""

    intent = "offer"
    change: ChangePool

    def facts(self) -> dict[str, Any]:
        return {"name": self.change.who, "damage": -self.change.change}


class SlotsBack(Result, frozen=True):
    intent = "inventory"
    name: str
