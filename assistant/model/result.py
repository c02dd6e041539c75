"""What came of an Intent, before it is put into words."""

from typing import Any, ClassVar, TypeAlias

from msgspec import Struct

Path: TypeAlias = tuple[str | int, ...]
"""Leads to a number in a request, as in ("sides", 1, "level")."""


class Result(Struct, frozen=True):
    intent: ClassVar[str]
    """The pipe's name for it."""

    def facts(self) -> dict[str, Any]:
        return {}


class Missing(Result, frozen=True):
    """A number that must be asked for."""

    intent = "clarify"
    path: Path
    name: str = ""
    who: str = ""

    def facts(self) -> dict[str, Any]:
        return {"missing": self.path[-1]}


class HouseRules(Struct, frozen=True, omit_defaults=True):
    no_sprint: bool = False
    no_hiking: bool = False
    naturals: bool = False
    """A natural 20 succeeds and a natural 1 fails."""
    pf_is_hp: bool = False
    """The table says "PF" for punti ferita, not for fatigue."""
