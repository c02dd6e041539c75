"""Looking at inventories and changing them."""

from typing import Any, Literal

from msgspec import Struct

from assistant.model.intent import Intent, LookUp
from assistant.model.records import state_facts
from assistant.model.result import Result
from assistant.model.sheet import Item
from assistant.rules.character import State


class Holder(Struct, frozen=True):
    """The party, a character by name, or with neither the sender's character."""

    who: str = ""
    is_party: bool = False


OWN, PARTY = Holder(), Holder(is_party=True)


class Lot(Struct, frozen=True):
    """Some of one thing, as it was said."""

    name: str
    count: float | None = None
    """None when no number was given."""
    weight: float = 0
    """Kilograms each."""
    sign: int = 0
    is_all: bool = False
    full: int = 0


class Booking(Intent, frozen=True):
    @property
    def goes_along(self) -> bool:
        return True


class ShowItems(LookUp, frozen=True):
    holder: Holder = OWN
    item: str = ""


class ChangeItems(Booking, frozen=True):
    holder: Holder
    gained: tuple[Lot, ...] = ()
    lost: tuple[Lot, ...] = ()
    is_a_count: bool = False
    """It says what was there all along, which is no loot."""


class GiveItems(Booking, frozen=True):
    giver: Holder
    taker: Holder
    lots: tuple[Lot, ...]


class ShareItems(Booking, frozen=True):
    """Among the characters in play. With no `giver` it is new loot, and with no `lots` all the giver's money."""

    giver: Holder | None
    lots: tuple[Lot, ...]
    each: bool = False
    """The counts are what each one gets."""
    among: tuple[str, ...] = ()
    """Only these characters."""


class AskTheCure(Intent, frozen=True):
    """A potion was drunk, with no word of what it heals."""

    name: str
    is_d20: bool


class CureAsked(Result, frozen=True):
    intent = "clarify"
    name: str
    is_d20: bool


class Holding(Result, frozen=True):
    """An inventory, which is the party's if it has no `name`. After a change, `changes` has each signed difference."""

    intent = "inventory"
    name: str
    items: tuple[Item, ...]
    changes: tuple[Item, ...] = ()
    asked: tuple[Item, ...] = ()
    state: State | None = None
    """When the load has changed."""
    encumbers: bool = False
    concealed: bool = False

    def facts(self) -> dict[str, Any]:
        counts = {item.name: item.amount for item in self.items}
        changes = {item.name: item.amount for item in self.changes}
        return {"name": self.name or None, "items": counts, "changed": changes, **state_facts(self.state)}


class ItemsRefused(Result, frozen=True):
    intent = "refused"
    cause: Literal[
        "no_item",
        "not_enough",
        "too_many_items",
        "large_count",
        "too_heavy",
        "too_many_at_once",
        "same_holder",
        "nothing_to_share",
    ]
    name: str = ""
    count: float = 0

    def facts(self) -> dict[str, Any]:
        return {"cause": self.cause}


class ItemAsked(Result, frozen=True):
    intent = "clarify"
    cause: Literal["which_item", "how_many"]
    choices: tuple[str, ...]

    def facts(self) -> dict[str, Any]:
        return {"cause": self.cause}
