"""Rolls and changes as the table sees them: recorded, secret, called, for the party, corrected or undone."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct

from assistant.model.result import Result
from assistant.model.rolls import GameResult
from assistant.model.sheet import Sheet
from assistant.rules.character import State
from assistant.rules.expression import Expression


class Recorded(Result, frozen=True):
    """Follows a roll with what can be done next."""

    intent = "recorded"
    repeatable: bool = True


class SecretRolled(Result, frozen=True):
    """All that a group learns of a secret roll: nothing, unless the GM has it told whether it succeeded."""

    intent = "secret"
    succeeded: bool | None = None
    who: str = ""


class SecretKept(Result, frozen=True):
    """Follows a secret roll, for its keeper. Its costs are not charged, since a sheet would show them."""

    intent = "secret"
    number: int
    place: str
    revealable: bool
    fp_lost: int = 0
    hp_lost: int = 0


class PartyRolled(Result, frozen=True):
    intent = "party_roll"
    rolls: tuple[tuple[str, Result], ...]
    left_out: tuple[str, ...] = ()

    def facts(self) -> dict[str, Any]:
        return {"rolls": [{"who": name, **result.facts()} for name, result in self.rolls]}


class RollCalled(Result, frozen=True):
    """With `challenge`, it asks for one side of a contest of that kind."""

    intent = "roll_called"
    who: str
    name: str
    key: str
    level: int | None = None
    modifier: int = 0
    notes: tuple[str, ...] = ()
    target: int | None = None
    challenge: Literal["quick", "regular"] | None = None
    dice: Expression | None = None

    def facts(self) -> dict[str, Any]:
        return {"who": self.who, "challenge": self.challenge}


class Entry(Struct, frozen=True):
    """A roll of the history, played again."""

    number: int
    name: str
    at: float
    result: Result
    faces: tuple[int, ...]
    given: bool
    corrected: bool
    revealed: bool

    @property
    def who(self) -> str:
        """The character that rolled, if one did."""
        return self.result.who if isinstance(self.result, GameResult) else ""


class Recalled(Result, frozen=True):
    entry: Entry

    def facts(self) -> dict[str, Any]:
        return self.entry.result.facts()


class Corrected(Recalled, frozen=True):
    intent = "correction"
    before: Result


def state_facts(state: State | None) -> dict[str, Any]:
    if state is None:
        return {}
    return {
        "fp": state.fp and state.fp.left,
        "hp": state.hp and state.hp.left,
        "load": state.load,
        "encumbrance": state.encumbrance,
        "move": state.move,
        "dodge": state.dodge,
    } | ({"temporary_hp": state.temporary_hp} if state.temporary_hp else {})


def state_names(sheet: Sheet) -> list[str]:
    return sorted(each.name.lower() or each.key for each in sheet.states)


Undoing: TypeAlias = Literal[
    "created",
    "deleted",
    "sheet",
    "saved_roll",
    "conditions",
    "turns",
    "roll",
    "note",
    "list",
    "inventory",
    "evening",
    "setting",
]


class Undone(Result, frozen=True):
    intent = "undo"
    what: Undoing
    name: str = ""
    state: State | None = None
    acting: str = ""
    """Whose turn it is again."""
    part: str = ""
    """Of a sheet, where only its "items", "points" or "states" had changed."""

    def facts(self) -> dict[str, Any]:
        return {"undone": self.what, "name": self.name, **state_facts(self.state)}


class Undoable(Result, frozen=True):
    """Follows a change that was overheard."""

    intent = "undoable"
