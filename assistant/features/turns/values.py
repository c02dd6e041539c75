"""The turn order."""

from typing import Any, Literal

from msgspec import Struct

from assistant.model.intent import Intent
from assistant.model.result import Result
from assistant.model.sheet import System
from assistant.model.table_state import Fighter
from assistant.rules.footing import Status
from assistant.rules.terms import Edge


class Band(Struct, frozen=True):
    """So many NPCs of one kind, by its folded name."""

    kind: str
    count: int


class TurnOrder(Intent, frozen=True):
    """`entries` adds those without a sheet, each with a Basic Speed or an initiative bonus, or names who is next."""

    action: Literal["start", "show", "next", "end", "add", "remove"]
    entries: tuple[tuple[str, float | None], ...] = ()
    system: System | None = None
    edges: tuple[tuple[str, Edge], ...] = ()
    """Those of the entries who roll initiative with advantage or disadvantage."""
    are_rolled: bool = False
    """The entries' numbers are d20 totals, and no bonuses."""
    may_be_talk: bool = False
    """The words ("avanti") pass the turn only from someone who may, and are talk from anyone else."""
    bands: tuple[Band, ...] = ()
    is_over: bool = False
    """The turn that ends is that of whoever is named, or the sender's own, even if it was never passed to them."""
    is_brief: bool = False
    """It asks whose turn it is, and not for the whole order."""
    round: int | None = None
    """It goes to the top of the order: to that round, or with 0 to the next."""

    @property
    def goes_along(self) -> bool:
        return self.action != "show"

    @property
    def only_looks(self) -> bool:
        return self.action == "show"


class Acting(Struct, frozen=True):
    """What whoever acts should know. `foes` are those whom a button can attack."""

    states: tuple[Status, ...] = ()
    shock: int = 0
    foes: tuple[str, ...] = ()


class TurnsShown(Result, frozen=True):
    """Every fighter has its name. `left_out` are characters with no number to be ordered by."""

    intent = "turn_order"
    event: Literal["order", "start", "add", "remove", "next", "end"]
    system: System = "gurps"
    fighters: tuple[Fighter, ...] = ()
    position: int = 0
    round: int = 1
    left_out: tuple[str, ...] = ()
    passed_over: tuple[str, ...] = ()
    """Those who lost their turn to surprise."""
    dropped: tuple[str, ...] = ()
    """Those whose roll to stay alive or awake was never made."""
    undealt: tuple[str, ...] = ()
    """Those whose hit was neither defended nor dealt."""
    gone: tuple[str, ...] = ()
    """Those who have just left the fight."""
    fallen: tuple[str, ...] = ()
    following: str = ""
    up_next: int | None = None
    """The place of whoever may act, once the present turn has been played."""
    acting: Acting | None = None
    is_brief: bool = False

    def facts(self) -> dict[str, Any]:
        order = [fighter.name for fighter in self.fighters]
        current = order[self.position] if order else None
        return {"event": self.event, "order": order, "current": current, "round": self.round}


class RoundBegun(Result, frozen=True):
    """By the act of someone who did not wait for the turn to be passed."""

    intent = "turn_order"
    round: int


class StillHidden(Result, frozen=True):
    """For the GM alone."""

    intent = "turn_order"
    names: tuple[str, ...]
