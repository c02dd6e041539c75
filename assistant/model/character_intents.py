"""Intents about characters and the scene. An empty `who` means the sender's own character."""

from typing import Literal

from assistant.model.intent import Intent
from assistant.model.sheet import Sheet, System


class WriteSheet(Intent, frozen=True):
    """Creates the sheet, or merges these values into the one of that name (the sender's, if it has no name)."""

    sheet: Sheet
    npc: bool = False


class ImportSheets(Intent, frozen=True):
    """Whole sheets from a file. `derived` is set when the file lacked computed values, `skipped` names rows."""

    sheets: tuple[Sheet, ...]
    npc: bool = False
    derived: bool = False
    skipped: tuple[str, ...] = ()


class BadSheet(Intent, frozen=True):
    cause: Literal[
        "no_file", "too_large", "not_json", "foreign", "old_gcs", "bad_entry", "conflicting_entries", "too_many_entries"
    ]
    part: str = ""


class ShowSheet(Intent, frozen=True):
    who: str = ""


class ShowLevel(Intent, frozen=True):
    name: str
    key: str
    who: str = ""


class ListSheets(Intent, frozen=True):
    pass


class RenameSheet(Intent, frozen=True):
    new_name: str
    who: str = ""


class SwitchSheet(Intent, frozen=True):
    who: str


class DeleteSheet(Intent, frozen=True):
    who: str = ""


class RemoveTrait(Intent, frozen=True):
    name: str
    key: str
    who: str = ""


class RememberLevel(Intent, frozen=True):
    """Takes up the offer to keep the level that was just asked for."""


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


class ShiftLevel(Intent, frozen=True):
    name: str
    key: str
    change: int
    who: str = ""


class ForParty(Intent, frozen=True):
    """The same change for every character in play."""

    change: ChangePool | Rest | Recover


class Together(Intent, frozen=True):
    """Changes that are all made, or none."""

    changes: tuple[Intent, ...]


class Undo(Intent, frozen=True):
    """The sender's last change, or the last one to the sheet of `who`."""

    who: str = ""


class SaveRoll(Intent, frozen=True):
    name: str
    phrase: str


class ForgetRoll(Intent, frozen=True):
    name: str


class ListSavedRolls(Intent, frozen=True):
    pass


class Condition(Intent, frozen=True):
    """`on` applies it to the whole scene. `off` and `delete` with no name take them all."""

    action: Literal["list", "define", "on", "off", "delete"]
    name: str = ""
    value: int | None = None
    synonyms: tuple[str, ...] = ()
    """Folded names that mean the same, in every language."""


class TurnOrder(Intent, frozen=True):
    """`entries` adds those without a sheet, each with a Basic Speed or an initiative bonus."""

    action: Literal["start", "show", "next", "end", "add", "remove"]
    entries: tuple[tuple[str, float | None], ...] = ()
    system: System | None = None
    may_be_talk: bool = False
    """The words ("avanti") pass the turn only from someone who may, and are talk from anyone else."""
