"""Looking back at rolls: lists, explanations, secrets, luck and exports."""

from typing import Any, Literal

from assistant.model.intent import Intent, LookUp
from assistant.model.papers import Paper
from assistant.model.records import Entry, Recalled
from assistant.model.result import Result
from assistant.model.sheet import Sheet
from assistant.rules.luck import FairnessTest, Tally


class ShowSecrets(LookUp, frozen=True):
    pass


class Reveal(Intent, frozen=True):
    """A roll's number, or None for the one replied to, else the sender's latest secret (for `who`, if named)."""

    roll: int | None = None
    who: str = ""


class History(LookUp, frozen=True):
    count: int | None = None
    who: str = ""


class Why(LookUp, frozen=True):
    roll: int | None = None


class Stats(LookUp, frozen=True):
    who: str = ""
    asks_if_rigged: bool = False


class Export(Intent, frozen=True):
    what: Literal["all", "log", "sheets"] = "all"


class Listing(Result, frozen=True):
    """Oldest first."""

    intent = "history"
    entries: tuple[Entry, ...]
    secrets_of: str | None = None
    """The table's name, when these are secrets."""

    def facts(self) -> dict[str, Any]:
        return {"rolls": [{"number": e.number, "given": e.given, **e.result.facts()} for e in self.entries]}


class Explained(Recalled, frozen=True):
    intent = "why"


class Revealed(Recalled, frozen=True):
    intent = "reveal"


class Exported(Result, frozen=True):
    """None for a part that was not asked for."""

    intent = "export"
    entries: tuple[Entry, ...] | None
    sheets: tuple[Sheet, ...] | None
    cut: bool = False
    npcs: bool = False
    hidden: tuple[str, ...] = ()
    papers: tuple[Paper, ...] = ()

    def facts(self) -> dict[str, Any]:
        return {"rolls": len(self.entries or ()), "sheets": len(self.sheets or ())}


class Luck(Result, frozen=True):
    """`players` pairs each name with the tally of the dice that they roll most."""

    intent = "stats"
    players: tuple[tuple[str, Tally], ...]
    test: FairnessTest
    asks_if_rigged: bool = False

    def facts(self) -> dict[str, Any]:
        players = [{"name": name, "rolls": tally.rolls, "mean": tally.mean} for name, tally in self.players]
        return {"rolls": self.test.rolls, "verdict": self.test.verdict, "p": self.test.p_value, "players": players}
