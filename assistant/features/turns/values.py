"""The turn order."""

from typing import Any, Literal

from assistant.model.intent import Intent
from assistant.model.result import Result
from assistant.model.sheet import System
from assistant.model.table_state import Fighter


class TurnOrder(Intent, frozen=True):
    """`entries` adds those without a sheet, each with a Basic Speed or an initiative bonus."""

    action: Literal["start", "show", "next", "end", "add", "remove"]
    entries: tuple[tuple[str, float | None], ...] = ()
    system: System | None = None
    may_be_talk: bool = False
    """The words ("avanti") pass the turn only from someone who may, and are talk from anyone else."""


class TurnsShown(Result, frozen=True):
    """Every fighter has its name. `left_out` are characters with no number to be ordered by."""

    intent = "turn_order"
    event: Literal["order", "next", "end"]
    system: System = "gurps"
    fighters: tuple[Fighter, ...] = ()
    position: int = 0
    round: int = 1
    left_out: tuple[str, ...] = ()

    def facts(self) -> dict[str, Any]:
        order = [fighter.name for fighter in self.fighters]
        return {"order": order, "current": order[self.position] if order else None, "round": self.round}
