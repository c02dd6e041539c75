"""Keeping random lists and drawing from them."""

from typing import Any, Literal

from assistant.model.intent import Intent, LookUp
from assistant.model.papers import RandomList, Row
from assistant.model.requests import Request
from assistant.model.result import Result
from assistant.model.rolls import GameResult


class KeepList(Intent, frozen=True):
    name: str
    text: str


class DeleteList(Intent, frozen=True):
    name: str


class ShowList(LookUp, frozen=True):
    """With no name, the names of all."""

    name: str = ""


class Draw(Request, frozen=True):
    """The rows are filled in from the table, and stay with the roll when the list changes."""

    name: str
    rows: tuple[Row, ...] = ()


class Drawn(GameResult, frozen=True):
    intent = "draw"
    listed: RandomList
    faces: tuple[int, ...]

    @property
    def entry(self) -> str:
        return next(row.text for row in self.listed.rows if row.low <= sum(self.faces) <= row.high)

    def facts(self) -> dict[str, Any]:
        return {"name": self.listed.name, "total": sum(self.faces), "entry": self.entry}


class ListShown(Result, frozen=True):
    intent = "list"
    event: Literal["kept", "replaced", "deleted", "shown"]
    listed: RandomList
    secret: bool

    def facts(self) -> dict[str, Any]:
        rows = [{"low": row.low, "high": row.high, "entry": row.text} for row in self.listed.rows]
        return {"event": self.event, "name": self.listed.name, "rows": rows, "secret": self.secret}


class ListsNamed(Result, frozen=True):
    intent = "list"
    names: tuple[str, ...]

    def facts(self) -> dict[str, Any]:
        return {"event": "list", "names": list(self.names)}


class ListRefused(Result, frozen=True):
    intent = "refused"
    cause: Literal[
        "no_list", "few_rows", "many_rows", "long_row", "unnumbered", "gap", "overlap", "no_dice", "too_many_lists"
    ]
    name: str = ""
    number: int = 0

    def facts(self) -> dict[str, Any]:
        return {"cause": self.cause}
