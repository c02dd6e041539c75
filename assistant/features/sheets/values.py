"""What can be done with a sheet, and what came of it. An empty `who` means the sender's own character."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct

from assistant.model.intent import Intent, LookUp
from assistant.model.records import state_facts, state_names
from assistant.model.requests import Check
from assistant.model.result import Result
from assistant.model.sheet import Sheet, Weapon
from assistant.rules.character import ATTRIBUTES, FIGURES, SAVE, value_of

Part: TypeAlias = Literal["skills", "weapons", "spells", "advantages"]


class WriteSheet(Intent, frozen=True):
    """Creates the sheet, or merges these values into the one of that name (the sender's, if it has no name)."""

    sheet: Sheet
    npc: bool = False
    unread: tuple[str, ...] = ()
    section: str | None = None
    """Set for a pasted block: the heading under which a further message would go on."""


class OfferSheet(Intent, frozen=True):
    """A block that came with no command."""

    written: WriteSheet


class ImportSheets(Intent, frozen=True):
    """Whole sheets from a file. `derived` is set when the file lacked computed values, `skipped` names rows."""

    sheets: tuple[Sheet, ...]
    npc: bool = False
    derived: bool = False
    skipped: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    """The NPCs that the players did not know of when they were exported."""
    updates: bool = False
    """The file knows nothing of play, so a character keeps its wounds and fatigue."""
    left_out: tuple[str, ...] = ()
    """What the file holds and a sheet has no place for."""


class BadSheet(Intent, frozen=True):
    cause: Literal[
        "no_file",
        "too_large",
        "not_json",
        "foreign",
        "old_gcs",
        "bad_entry",
        "conflicting_entries",
        "too_many_entries",
        "long_text",
        "no_values",
    ]
    part: str = ""


class ShowSheet(LookUp, frozen=True):
    who: str = ""


class ShowPart(LookUp, frozen=True):
    part: Part
    who: str = ""


class ShowState(LookUp, frozen=True):
    """Hit points, fatigue and load."""

    who: str = ""
    asks_of_states: bool = False


class ShowLevel(LookUp, frozen=True):
    name: str
    key: str
    who: str = ""
    is_passive: bool = False


class ListSheets(LookUp, frozen=True):
    pass


class RenameSheet(Intent, frozen=True):
    new_name: str
    who: str = ""


class RenameEntry(Intent, frozen=True):
    """A weapon, a skill or an advantage."""

    name: str
    new_name: str
    who: str = ""


class SetTechLevel(Intent, frozen=True):
    """For the table, and on every player's sheet."""

    level: int


class SwitchSheet(Intent, frozen=True):
    who: str


class DeleteSheet(Intent, frozen=True):
    """`who` may name a numbered group."""

    who: str = ""


class CopySheet(Intent, frozen=True):
    """Copies of `who`, or of nothing, with `values` written over them. More than one, or none named, are numbered."""

    count: int = 1
    name: str = ""
    who: str | None = None
    values: WriteSheet | None = None


class RetireSheet(Intent, frozen=True):
    who: str = ""


class LendSheet(Intent, frozen=True):
    """With nobody to lend it to, it goes back to its owner."""

    who: str = ""
    to: str = ""


class RemoveTrait(Intent, frozen=True):
    name: str
    key: str
    who: str = ""
    keeps_skill: bool = False
    """Only the weapon of that name goes."""


class RememberLevel(Intent, frozen=True):
    """Takes up the offer to keep the level that was just asked for, or the block that was just pasted."""

    npc: bool = False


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


class LevelKept(Result, frozen=True):
    """A weapon's level, which had to be asked for."""

    intent = "sheet"
    weapon: str
    level: int


class BlockOffered(Result, frozen=True):
    intent = "sheet_offer"
    sheet: Sheet
    unread: tuple[str, ...]
    may_be_npc: bool

    def facts(self) -> dict[str, Any]:
        return {"name": self.sheet.name, "unread": list(self.unread)}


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
    unread: tuple[str, ...] = ()
    is_brief: bool = False
    """It has just been shown."""

    def facts(self) -> dict[str, Any]:
        sheet = self.sheet
        keys = (*ATTRIBUTES, *FIGURES) if sheet.system == "gurps" else sheet.attributes
        return {
            "event": self.event,
            "part": "whole",
            "name": sheet.name,
            "system": sheet.system,
            "attributes": {key: value for key in keys if (value := value_of(key, sheet.attributes)) is not None},
            "traits": trait_facts(sheet),
            **equipment_facts(sheet),
            "points": sheet.points,
            "unread": list(self.unread),
            "states": state_names(sheet),
            **state_facts(sheet.state),
        }


class PartShown(Result, frozen=True):
    intent = "sheet"
    sheet: Sheet
    part: Part

    def facts(self) -> dict[str, Any]:
        return SheetShown(self.sheet).facts() | {"part": self.part}


def trait_facts(sheet: Sheet) -> dict[str, int]:
    return {trait.title + SAVE * trait.key.endswith(SAVE): trait.level for trait in sheet.traits}


def equipment_facts(sheet: Sheet) -> dict[str, Any]:
    return {
        "dr": sheet.armor_on("torso")[0],
        "armor_class": sheet.armor_class,
        "advantages": [each.name for each in sheet.advantages],
        "weapons": list(dict.fromkeys(each.name for each in sheet.weapons)),
    }


class StateShown(Result, frozen=True):
    intent = "sheet"
    sheet: Sheet
    asks_of_states: bool = False

    def facts(self) -> dict[str, Any]:
        shown = {"event": "shown", "part": "state", "name": self.sheet.name, "states": state_names(self.sheet)}
        return shown | state_facts(self.sheet.state)


class LevelShown(Result, frozen=True):
    """`values` is the part of a sheet that was asked about, and `default` stands in for an unlearned skill."""

    intent = "sheet"
    values: Sheet
    default: Check | None = None
    passive: int | None = None

    def facts(self) -> dict[str, Any]:
        values = self.values
        shown = {"name": values.name, "attributes": values.attributes, "traits": trait_facts(values)}
        told = {key: fact for key, fact in equipment_facts(values).items() if fact or (key == "dr" and values.armor)}
        return {"event": "shown", "part": "level", **shown, **told}


class SheetNoted(Result, frozen=True):
    """A change that is told without the sheet. `detail` is the old name, or what was removed."""

    intent = "sheet"
    event: Literal[
        "at_table",
        "hidden",
        "npc_saved",
        "renamed",
        "entry_renamed",
        "switched",
        "deleted",
        "trait_removed",
        "retired",
        "lent",
        "returned",
    ]
    name: str
    detail: str = ""
    withheld: Sheet | None = None
    unread: tuple[str, ...] = ()
    new_name: str = ""
    """Of an entry."""

    def facts(self) -> dict[str, Any]:
        whole = SheetShown(self.withheld, unread=self.unread).facts() if self.withheld else {}
        return whole | {"event": self.event, "name": self.name}


class SheetsNoted(Result, frozen=True):
    intent = "sheet"
    event: Literal["imported", "copied", "deleted"]
    names: tuple[str, ...]
    unread: tuple[str, ...] = ()
    stated: Sheet | None = None

    def facts(self) -> dict[str, Any]:
        one = {"name": self.names[0]} if len(self.names) == 1 else {}
        return {"event": self.event, "names": list(self.names), "count": len(self.names), **one}


class TechLevelSet(Result, frozen=True):
    intent = "sheet"
    level: int
    names: tuple[str, ...]

    def facts(self) -> dict[str, Any]:
        return {"event": "changed", "names": list(self.names), "attributes": {"tl": self.level}}


class ImportRemarks(Result, frozen=True):
    intent = "sheet"
    derived: bool
    skipped: tuple[str, ...]
    left_out: tuple[str, ...] = ()


class Listed(Struct, frozen=True):
    """An NPC has no `player`."""

    name: str
    player: str | None
    in_play: bool
    retired: bool = False


class SheetList(Result, frozen=True):
    intent = "sheets"
    characters: tuple[Listed, ...]

    def facts(self) -> dict[str, Any]:
        return {"names": [character.name for character in self.characters]}
