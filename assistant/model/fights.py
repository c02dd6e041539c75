"""What a fight's books show: who acts, what is due, and what has befallen someone."""

from typing import Any

from msgspec import Struct

from assistant.model.result import Result
from assistant.rules.footing import Status


class Awaited(Struct, frozen=True):
    """A roll that is due from `who`. For a blow, `other` is on its other end."""

    kind: str
    who: str
    other: str = ""
    is_undefended: bool = False
    """The blow allowed no defense."""


class FightView(Struct, frozen=True):
    """For reading a message. `fighters` are empty with no turn order."""

    acting: str = ""
    fighters: tuple[str, ...] = ()
    awaited: tuple[Awaited, ...] = ()
    is_open: bool = False
    """Whoever acts has had their say, so that others need not wait for the turn to be passed."""
    up_next: str = ""
    """Whoever follows, once it is open."""
    has_moved: bool = False
    """Whoever acts has attacked or taken a maneuver."""


class Prompt(Result, frozen=True):
    """`name` is to roll."""

    intent = "combat"
    kind: str
    name: str
    defenses: tuple[str, ...] = ()
    may_retreat: bool = False
    reason: str = ""
    """Why there is no defense; "major" for a knockdown, "mental" for a stun, "natural" for a d20's 20."""
    more: int = 0
    """Further rolls that wait behind this one."""


class UpNext(Result, frozen=True):
    """Follows the roll that settles a turn."""

    intent = "turn_order"
    name: str
    opens_with: str = ""
    """The kind of roll that their turn will call for."""


class NoFoeLeft(Result, frozen=True):
    intent = "turn_order"


class Befell(Result, frozen=True):
    intent = "combat"
    name: str
    gained: tuple[Status, ...] = ()
    lost: tuple[Status, ...] = ()


class BooksMovedOn(Result, frozen=True):
    """A corrected roll's effects could not be taken back."""

    intent = "notice"

    def facts(self) -> dict[str, Any]:
        return {"notice": "books_moved_on"}
