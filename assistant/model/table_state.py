"""What a table keeps: characters, conditions, saved rolls, the turn order and its own rules."""

from msgspec import Struct

from assistant.model.sheet import Sheet, System

RETIRED = -1
"""The rank of a character that is kept and no longer played."""


class Character(Struct, frozen=True):
    """An NPC has no `owner`. Of a player's characters, the one of highest `rank` is in play."""

    id: int
    owner: int | None
    rank: int
    sheet: Sheet
    hidden: bool = False
    """An NPC whose very name is the GM's secret."""
    borrower: int | None = None

    @property
    def player(self) -> int | None:
        return self.borrower or self.owner

    @property
    def is_retired(self) -> bool:
        return self.rank == RETIRED


class NamedModifier(Struct, frozen=True):
    """A condition, such as darkness."""

    key: str
    name: str
    value: int
    scene_wide: bool = False
    synonyms: tuple[str, ...] = ()
    only_on: tuple[str, ...] = ()
    """The keys of the rolls that it is limited to while it is on the scene. "vision" and "attack" stand for many."""


class SavedRoll(Struct, frozen=True):
    name: str
    phrase: str


class Fighter(Struct, frozen=True, omit_defaults=True):
    """A place in the turn order. One with a sheet is stored by `character` alone, and takes its current name."""

    score: float
    name: str = ""
    character: int | None = None
    tiebreak: int = 0
    die: int | None = None
    """The d20 that is part of an initiative score."""
    concealed: bool = False
    """The numbers come from an NPC's sheet, so are not shown."""
    began: int = 0
    """The mark of their latest turn, or of their joining. See rules/footing.py."""
    before: int | None = None


class Turns(Struct, frozen=True):
    system: System
    fighters: tuple[Fighter, ...]
    position: int = 0
    round: int = 1
    began: int = 0
    """The mark of the present turn."""
    start: int = 0
    """That of the first."""
    spoken: int = 0
    """That of the latest in which whoever was acting said something."""
    spoken_next: int = 0
    """That of the latest in which whoever is next has already had theirs."""
    dues_from: int = 0
    """That of the oldest whose rolls are still due, where turns have passed by themselves."""


class OwnCard(Struct, frozen=True):
    """A rule that a table's GM wrote."""

    title: str
    body: str
