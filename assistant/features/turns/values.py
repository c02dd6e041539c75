"""The turn order."""

from typing import Any, Literal

from assistant.model.intent import Intent
from assistant.model.result import Result
from assistant.model.sheet import System
from assistant.model.table_state import Fighter
from assistant.rules.terms import Edge


class TurnOrder(Intent, frozen=True):
    """`entries` adds those without a sheet, each with a Basic Speed or an initiative bonus."""

    action: Literal["start", "show", "next", "end", "add", "remove"]
    entries: tuple[tuple[str, float | None], ...] = ()
    system: System | None = None
    edges: tuple[tuple[str, Edge], ...] = ()
    """Those of the entries who roll initiative with advantage or disadvantage."""
    may_be_talk: bool = False
    """The words ("avanti") pass the turn only from someone who may, and are talk from anyone else."""

    @property
    def only_looks(self) -> bool:
        return self.action == "show"


class TurnsShown(Result, frozen=True):
    """Every fighter has its name. `left_out` are characters with no number to be ordered by."""

    intent = "turn_order"
    event: Literal["order", "start", "add", "remove", "next", "end"]
    system: System = "gurps"
    fighters: tuple[Fighter, ...] = ()
    position: int = 0
    round: int = 1
    left_out: tuple[str, ...] = ()

    def facts(self) -> dict[str, Any]:
        order = [fighter.name for fighter in self.fighters]
        current = order[self.position] if order else None
        return {"event": self.event, "order": order, "current": current, "round": self.round}
