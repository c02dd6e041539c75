"""What came of the intents about characters, the scene and luck."""

from typing import Any, Literal

from msgspec import Struct

from assistant.model.character_intents import BadSheet
from assistant.model.requests import Check
from assistant.model.result import Missing, Result
from assistant.model.scene_state import Fighter, NamedModifier, SavedRoll
from assistant.model.sheet import Sheet, System, Weapon
from assistant.rules.character import ATTRIBUTES, State, Threshold, value_of
from assistant.rules.luck import FairnessTest, Tally


def _state_facts(state: State | None) -> dict[str, Any]:
    if state is None:
        return {}
    return {
        "fp": state.fp and state.fp.left,
        "hp": state.hp and state.hp.left,
        "load": state.load,
        "encumbrance": state.encumbrance,
        "move": state.move,
        "dodge": state.dodge,
    }


class Lacking(Result, frozen=True):
    """The table does not hold what the message refers to, or holds several."""

    intent = "clarify"
    cause: Literal[
        "no_sheet",
        "no_character",
        "needs_name",
        "no_trait",
        "no_fp",
        "no_hp",
        "no_weapon",
        "which_weapon",
        "which_trait",
        "which_attack",
        "no_damage",
        "damage_dice",
        "no_offer",
        "no_saved_roll",
        "no_condition",
        "condition_value",
        "no_turns",
        "no_fighters",
        "not_in_turns",
        "no_speed",
        "no_player",
    ]
    name: str = ""
    choices: tuple[str, ...] = ()

    def facts(self) -> dict[str, Any]:
        return {"cause": self.cause}


class Declined(Result, frozen=True):
    intent = "refused"
    cause: Literal[
        "npc_hidden",
        "npc_contest",
        "undo_by_name",
        "not_yours_to_play",
        "name_taken",
        "not_yours_to_switch",
        "is_gurps",
        "is_d20",
        "no_fatigue",
        "negative",
        "nothing_to_undo",
        "not_your_change",
        "changed_since",
        "not_your_turn",
        "large_level",
        "long_name",
        "long_phrase",
        "too_many_sheets",
        "too_many_entries",
        "too_many_saved_rolls",
        "too_many_conditions",
        "too_many_fighters",
    ]
    name: str = ""
    limit: int = 0

    def facts(self) -> dict[str, Any]:
        return {"cause": self.cause}


class SheetRejected(Result, frozen=True):
    intent = "refused"
    problem: BadSheet

    def facts(self) -> dict[str, Any]:
        return {"cause": self.problem.cause}


class LevelAsked(Missing, frozen=True):
    """A level that the sheet leaves in doubt. `choices` pairs what it has with their levels."""

    cause: Literal["which", "hyphen", "no_default", "no_bonus", "near", "d20_sheet"] = "which"
    choices: tuple[tuple[str, int], ...] = ()
    written: int = 0
    """The number after the hyphen."""
    default: int | None = None
    """What the skill comes to, unlearned, if none of the `choices` was meant."""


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
            "name": sheet.name,
            "system": sheet.system,
            "attributes": {key: value for key in keys if (value := value_of(key, sheet.attributes)) is not None},
            "traits": {trait.title: trait.level for trait in sheet.traits},
            **_state_facts(sheet.state),
        }


class LevelShown(Result, frozen=True):
    """`values` is the part of a sheet that was asked about, and `default` stands in for an unlearned skill."""

    intent = "sheet"
    values: Sheet
    default: Check | None = None

    def facts(self) -> dict[str, Any]:
        traits = {trait.title: trait.level for trait in self.values.traits}
        return {"event": "shown", "name": self.values.name, "attributes": self.values.attributes, "traits": traits}


class SheetNoted(Result, frozen=True):
    """A change that is told without the sheet. `detail` is the old name, or what was removed."""

    intent = "sheet"
    event: Literal["npc_saved", "renamed", "switched", "deleted", "trait_removed"]
    name: str
    detail: str = ""

    def facts(self) -> dict[str, Any]:
        return {"event": self.event, "name": self.name}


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


class PoolsChanged(Result, frozen=True):
    """`state` is withheld for an NPC in front of the players. Changes are negative for a loss."""

    intent = "pools"
    name: str
    fp_change: int
    hp_change: int
    state: State | None
    thresholds: tuple[Threshold, ...] = ()
    survival_rolls: int = 0
    about: Literal["fp", "hp"] | None = None
    """The pool that was asked about, shown even if it did not change."""
    d20: bool = False
    rest_seconds: float | None = None
    fp_told: bool = False
    """The feat's own account has already said what is left."""

    def facts(self) -> dict[str, Any]:
        changes = {"fp_change": self.fp_change, "hp_change": self.hp_change, "thresholds": list(self.thresholds)}
        return {"name": self.name, **changes, **_state_facts(self.state)}


class LoadChanged(Result, frozen=True):
    intent = "load"
    name: str
    state: State | None
    encumbers: bool = True
    """The sheet has a Basic Lift to weigh the load against."""

    def facts(self) -> dict[str, Any]:
        return {"name": self.name, **_state_facts(self.state)}


class Undone(Result, frozen=True):
    intent = "undo"
    what: Literal["created", "deleted", "sheet", "saved_roll", "conditions", "turns"]
    name: str = ""
    state: State | None = None

    def facts(self) -> dict[str, Any]:
        return {"undone": self.what, "name": self.name, **_state_facts(self.state)}


class SavedRollsShown(Result, frozen=True):
    """After a change, `rolls` is the one that changed."""

    intent = "saved_rolls"
    event: Literal["list", "saved", "forgotten"]
    rolls: tuple[SavedRoll, ...]

    def facts(self) -> dict[str, Any]:
        return {"event": self.event, "rolls": {roll.name: roll.phrase for roll in self.rolls}}


class ConditionsShown(Result, frozen=True):
    """After a change, `conditions` are those that changed."""

    intent = "conditions"
    action: Literal["list", "define", "on", "off", "delete"]
    conditions: tuple[NamedModifier, ...]

    def facts(self) -> dict[str, Any]:
        return {
            "action": self.action,
            "conditions": {condition.name: condition.value for condition in self.conditions},
            "scene_wide": [condition.name for condition in self.conditions if condition.scene_wide],
        }


class ConditionHinted(Result, frozen=True):
    """A roll's note changed nothing, but resembles these conditions."""

    intent = "condition_hint"
    conditions: tuple[NamedModifier, ...]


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


class Luck(Result, frozen=True):
    """`players` pairs each name with the tally of the dice that they roll most."""

    intent = "stats"
    players: tuple[tuple[str, Tally], ...]
    test: FairnessTest
    asks_if_rigged: bool = False

    def facts(self) -> dict[str, Any]:
        players = [{"name": name, "rolls": tally.rolls, "mean": tally.mean} for name, tally in self.players]
        return {"rolls": self.test.rolls, "verdict": self.test.verdict, "p": self.test.p_value, "players": players}
