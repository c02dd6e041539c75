"""The GM's role and the table's settings."""

from typing import Any, Literal

from msgspec import structs

from assistant.model.intent import Intent
from assistant.model.result import HouseRules, Result


class Gm(Intent, frozen=True):
    """Handing over goes to the player called `to`, or to the author of the message replied to."""

    action: Literal["show", "claim", "hand_over", "resign"]
    to: str = ""

    @property
    def only_looks(self) -> bool:
        return self.action == "show"


class PickTable(Intent, frozen=True):
    """A number or a name from the list; with neither, shows the list."""

    choice: str = ""

    @property
    def only_looks(self) -> bool:
        return not self.choice


class SetLanguage(Intent, frozen=True):
    """A language code, "auto" to follow each message, or None to show the setting."""

    lang: str | None = None

    @property
    def only_looks(self) -> bool:
        return self.lang is None


class SetOption(Intent, frozen=True):
    """With no option, shows them all."""

    option: Literal["no_sprint", "no_hiking", "naturals", "pf_is_hp", "relay"] | None = None
    on: bool = True

    @property
    def only_looks(self) -> bool:
        return self.option is None


class GmIs(Result, frozen=True):
    intent = "gm"
    name: str | None
    changed: bool = False

    def facts(self) -> dict[str, Any]:
        return {"gm": self.name}


class Tables(Result, frozen=True):
    """The first place is the private chat's own table, and has no name."""

    intent = "table"
    places: tuple[str, ...]
    current: int
    changed: bool = False

    def facts(self) -> dict[str, Any]:
        return {"tables": list(self.places), "current": self.current + 1}


class LanguageSet(Result, frozen=True):
    intent = "language"
    lang: str | None

    def facts(self) -> dict[str, Any]:
        return {"language": self.lang or "auto"}


class Options(Result, frozen=True):
    intent = "options"
    house: HouseRules
    relay: bool
    changed: str | None = None

    def facts(self) -> dict[str, Any]:
        return {**structs.asdict(self.house), "relay": self.relay}
