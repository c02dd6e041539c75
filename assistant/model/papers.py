"""What a table keeps of its campaign beside the sheets. Stored as JSON under these names: add to them, never rename."""

from typing import TypeAlias

from msgspec import Struct

from assistant.model.names import fold
from assistant.model.sheet import Item, System


class _Content(Struct, frozen=True, tag=True, omit_defaults=True):
    @property
    def key(self) -> str:
        """Tells it from others of its kind. Empty for what a table has one of."""
        return ""


class Note(_Content, frozen=True):
    number: int
    text: str
    at: float

    @property
    def key(self) -> str:
        return str(self.number)


class Row(Struct, frozen=True, array_like=True):
    low: int
    high: int
    text: str


class RandomList(_Content, frozen=True):
    """Its rows cover every total of its dice, in order."""

    name: str
    rows: tuple[Row, ...]

    @property
    def key(self) -> str:
        return fold(self.name)

    @property
    def dice(self) -> tuple[int, int]:
        """How many, and their sides: a list from 2 to 12 takes 2d6."""
        return self.rows[0].low, self.rows[-1].high // self.rows[0].low


class Stash(_Content, frozen=True):
    """What the party owns in common."""

    items: tuple[Item, ...] = ()


class Closings(_Content, frozen=True):
    """When the GM closed the latest evenings."""

    times: tuple[float, ...] = ()


class Setting(_Content, frozen=True):
    """What holds for every sheet that does not say otherwise."""

    tech_level: int | None = None
    system: System | None = None


Content: TypeAlias = Note | RandomList | Stash | Closings | Setting


class Paper(Struct, frozen=True):
    """A secret one is for its author alone. The stash, the closings and the setting have no author."""

    content: Content
    author: int | None = None
    secret: bool = False

    @property
    def kind(self) -> str:
        return type(self.content).__name__
