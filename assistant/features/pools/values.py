"""Changes to fatigue, hit points and load. An empty `who` means the sender's own character."""

from typing import Any, Literal

from assistant.model.intent import Intent
from assistant.model.records import state_facts
from assistant.model.result import Result
from assistant.rules.character import State, Threshold


class ChangePool(Intent, frozen=True):
    """`ambiguous` is the Italian "PF": fatigue on a GURPS sheet, hit points on a d20 one."""

    pool: Literal["fp", "hp", "ambiguous"]
    change: int
    who: str = ""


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
    survival_rolls: int = 0
    about: Literal["fp", "hp"] | None = None
    """The pool that was asked about, shown even if it did not change."""
    d20: bool = False
    rest_seconds: float | None = None
    fp_told: bool = False
    """The feat's own account has already said what is left."""

    def facts(self) -> dict[str, Any]:
        changes = {"fp_change": self.fp_change, "hp_change": self.hp_change, "thresholds": list(self.thresholds)}
        return {"name": self.name, **changes, **state_facts(self.state)}


class LoadChanged(Result, frozen=True):
    intent = "load"
    name: str
    state: State | None
    encumbers: bool = True
    """The sheet has a Basic Lift to weigh the load against."""

    def facts(self) -> dict[str, Any]:
        return {"name": self.name, **state_facts(self.state)}
