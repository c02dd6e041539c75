"""Asking for a recap, and closing an evening."""

from typing import Any, Literal

from msgspec import Struct

from assistant.features.waiting import Waiting
from assistant.model.intent import Intent, LookUp
from assistant.model.records import Entry
from assistant.model.result import Result
from assistant.model.sheet import Sheet


class ShowRecap(LookUp, frozen=True):
    back: int = 1
    """1 for the latest stretch of play, 2 for the one before."""


class OpenEvening(LookUp, frozen=True):
    """An evening begins with its first move, so this changes nothing."""


class CloseEvening(Intent, frozen=True):
    @property
    def goes_along(self) -> bool:
        return True


class Tally(Struct, frozen=True):
    """Of one character, or with no name of the party."""

    name: str
    wounds: int = 0
    points: int = 0
    loot: dict[str, float] = {}
    """Less what was used or given away."""
    counts_xp: bool = False


class Happened(Struct, frozen=True):
    """In one stretch of play, oldest first."""

    seconds_ago: float
    rolls: int
    notes: tuple[str, ...]
    notable: tuple[Entry, ...]
    tallies: tuple[Tally, ...]
    foes: tuple[Sheet, ...] = ()


class Recap(Result, frozen=True):
    intent = "recap"
    event: Literal["shown", "closed"]
    happened: Happened | None
    earlier: int | None
    """How to ask for the stretch before, if there is one."""
    party: tuple[Sheet, ...] = ()
    round: int | None = None
    scene: tuple[str, ...] = ()
    waiting: Waiting = Waiting(())

    def facts(self) -> dict[str, Any]:
        happened = self.happened or Happened(0, 0, (), (), ())
        return {
            "event": self.event,
            "rolled": happened.rolls,
            "notes": list(happened.notes),
            "notable": [each.number for each in happened.notable],
            "wounds": {each.name: each.wounds for each in happened.tallies if each.wounds},
            "points": {each.name: each.points for each in happened.tallies if each.points},
            "loot": {each.name: each.loot for each in happened.tallies if each.loot},
            **self.waiting.facts(),
        }
