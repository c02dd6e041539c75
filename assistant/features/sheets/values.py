"""What can be done with a sheet, and what came of it. An empty `who` means the sender's own character."""

from typing import Any, Literal

from msgspec import Struct

from assistant.model.intent import Intent, LookUp
from assistant.model.records import state_facts
from assistant.model.requests import Check
from assistant.model.result import Result
from assistant.model.sheet import Sheet, Weapon
from assistant.rules.character import ATTRIBUTES, value_of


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
    hidden: tuple[str, ...] = ()
    """The NPCs that the players did not know of when they were exported."""


class BadSheet(Intent, frozen=True):
    cause: Literal[
        "no_file", "too_large", "not_json", "foreign", "old_gcs", "bad_entry", "conflicting_entries", "too_many_entries"
    ]
    part: str = ""


class ShowSheet(LookUp, frozen=True):
    who: str = ""


class ShowState(LookUp, frozen=True):
    """Hit points, fatigue and load."""

    who: str = ""


class ShowLevel(LookUp, frozen=True):
    name: str
    key: str
    who: str = ""


class ListSheets(LookUp, frozen=True):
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


class ShiftLevel(Intent, frozen=True):
    name: str
    key: str
    change: int
    who: str = ""


class SheetRejected(Result, frozen=True):
    intent = "refused"
    problem: BadSheet

    def facts(self) -> dict[str, Any]:
        return {"cause": self.problem.cause}


class LevelOffered(Result, frozen=True):
    intent = "remember_offer"
    values: Sheet


class DamageOffered(Result, frozen=True):
    intent = "damage_offer"
    weapons: tuple[Weapon, ...]


class SheetShown(Result, frozen=True):
    intent = "sheet"
    sheet: Sheet
    event: Literal["shown", "created", "changed", "imported", "replaced"] = "shown"
    npc: bool = False
    values: Sheet | None = None
    """What a change wrote."""

    def facts(self) -> dict[str, Any]:
        sheet = self.sheet
        keys = ATTRIBUTES if sheet.system == "gurps" else sheet.attributes
        return {
            "event": self.event,
            "part": "whole",
            "name": sheet.name,
            "system": sheet.system,
            "attributes": {key: value for key in keys if (value := value_of(key, sheet.attributes)) is not None},
            "traits": {trait.title: trait.level for trait in sheet.traits},
            **state_facts(sheet.state),
        }


class StateShown(Result, frozen=True):
    intent = "sheet"
    sheet: Sheet

    def facts(self) -> dict[str, Any]:
        return {"event": "shown", "part": "state", "name": self.sheet.name, **state_facts(self.sheet.state)}


class LevelShown(Result, frozen=True):
    """`values` is the part of a sheet that was asked about, and `default` stands in for an unlearned skill."""

    intent = "sheet"
    values: Sheet
    default: Check | None = None

    def facts(self) -> dict[str, Any]:
        traits = {trait.title: trait.level for trait in self.values.traits}
        shown = {"name": self.values.name, "attributes": self.values.attributes, "traits": traits}
        return {"event": "shown", "part": "level", **shown}


class SheetNoted(Result, frozen=True):
    """A change that is told without the sheet. `detail` is the old name, or what was removed."""

    intent = "sheet"
    event: Literal["npc_saved", "renamed", "switched", "deleted", "trait_removed"]
    name: str
    detail: str = ""
    withheld: Sheet | None = None

    def facts(self) -> dict[str, Any]:
        return (SheetShown(self.withheld).facts() if self.withheld else {}) | {"event": self.event, "name": self.name}


class SheetsImported(Result, frozen=True):
    intent = "sheet"
    names: tuple[str, ...]

    def facts(self) -> dict[str, Any]:
        return {"event": "imported", "names": list(self.names)}


class ImportRemarks(Result, frozen=True):
    intent = "sheet"
    derived: bool
    skipped: tuple[str, ...]


class Listed(Struct, frozen=True):
    """An NPC has no `player`."""

    name: str
    player: str | None
    in_play: bool


class SheetList(Result, frozen=True):
    intent = "sheets"
    characters: tuple[Listed, ...]

    def facts(self) -> dict[str, Any]:
        return {"names": [character.name for character in self.characters]}
