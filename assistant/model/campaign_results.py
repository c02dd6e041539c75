"""What came of the intents about the table itself, and what the assistant says of its own accord."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct, structs

from assistant.model.game_results.rolls import GameResult
from assistant.model.result import HouseRules, Result
from assistant.model.sheet import Sheet

Denial: TypeAlias = Literal[
    "not_gm",
    "no_gm",
    "not_owner",
    "not_admin",
    "anonymous",
    "gm_taken",
    "private_only",
    "not_roller",
    "secret",
    "no_roll",
    "no_secret",
    "already_public",
    "private_roll",
    "not_correctable",
    "no_party",
    "party_too_large",
    "not_for_you",
    "challenges_self",
    "bad_code",
    "too_many_guesses",
    "already_linked",
    "not_linked",
    "already_joined",
    "challenge_again",
    "linked_private_chat",
]
NetworkNotice: TypeAlias = Literal["joined", "joined_with_privacy", "unreadable", "download_failed"]
NoticeKind: TypeAlias = (
    NetworkNotice | Literal["flood", "outage", "missed", "no_private", "cancelled", "declined", "challenge_declined"]
)
Puzzle: TypeAlias = Literal["nothing_open", "needs_number", "who", "unknown_player", "namesakes", "unknown_table"]


class Silence(Result, frozen=True):
    intent = "none"


class Denied(Result, frozen=True):
    intent = "refused"
    cause: Denial
    name: str = ""

    def facts(self) -> dict[str, Any]:
        return {"cause": self.cause}


class Puzzled(Result, frozen=True):
    intent = "clarify"
    cause: Puzzle
    name: str = ""

    def facts(self) -> dict[str, Any]:
        return {"cause": self.cause}


class Notice(Result, frozen=True):
    intent = "notice"
    kind: NoticeKind
    name: str = ""

    def facts(self) -> dict[str, Any]:
        return {"notice": self.kind}


class Apology(Result, frozen=True):
    intent = "error"


class AnsweredPrivately(Result, frozen=True):
    intent = "private"


class Origin(Result, frozen=True):
    """Heads what is shown of another chat."""

    intent = "origin"
    place: str


class Talk(Result, frozen=True):
    """A line of ordinary talk, for the linked chats."""

    intent = "talk"
    network: str
    text: str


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


class Recorded(Result, frozen=True):
    """Follows a roll with what can be done next."""

    intent = "recorded"
    repeatable: bool = True


class SecretRolled(Result, frozen=True):
    """All that a group learns of a secret roll."""

    intent = "secret"


class SecretKept(Result, frozen=True):
    """Follows a secret roll, for its keeper. Its costs are not charged, since a sheet would show them."""

    intent = "secret"
    number: int
    place: str
    revealable: bool
    fp_lost: int = 0
    hp_lost: int = 0


class PartyRolled(Result, frozen=True):
    intent = "party_roll"
    rolls: tuple[tuple[str, Result], ...]
    left_out: tuple[str, ...] = ()

    def facts(self) -> dict[str, Any]:
        return {"rolls": [{"who": name, **result.facts()} for name, result in self.rolls]}


class RollCalled(Result, frozen=True):
    """With `challenge`, it asks for one side of a contest of that kind."""

    intent = "roll_called"
    who: str
    name: str
    key: str
    level: int | None = None
    modifier: int = 0
    notes: tuple[str, ...] = ()
    target: int | None = None
    challenge: Literal["quick", "regular"] | None = None

    def facts(self) -> dict[str, Any]:
        return {"who": self.who, "challenge": self.challenge}


class Entry(Struct, frozen=True):
    """A roll of the history, played again."""

    number: int
    name: str
    at: float
    result: Result
    faces: tuple[int, ...]
    given: bool
    corrected: bool
    revealed: bool

    @property
    def who(self) -> str:
        """The character that rolled, if one did."""
        return self.result.who if isinstance(self.result, GameResult) else ""


class Listing(Result, frozen=True):
    """Oldest first."""

    intent = "history"
    entries: tuple[Entry, ...]
    secrets_of: str | None = None
    """The table's name, when these are secrets."""

    def facts(self) -> dict[str, Any]:
        return {"rolls": [{"number": e.number, "given": e.given, **e.result.facts()} for e in self.entries]}


class Recalled(Result, frozen=True):
    entry: Entry

    def facts(self) -> dict[str, Any]:
        return self.entry.result.facts()


class Explained(Recalled, frozen=True):
    intent = "why"


class Revealed(Recalled, frozen=True):
    intent = "reveal"


class Corrected(Recalled, frozen=True):
    intent = "correction"
    before: Result


class Exported(Result, frozen=True):
    """None for a part that was not asked for."""

    intent = "export"
    entries: tuple[Entry, ...] | None
    sheets: tuple[Sheet, ...] | None
    cut: bool = False
    npcs: bool = False

    def facts(self) -> dict[str, Any]:
        return {"rolls": len(self.entries or ()), "sheets": len(self.sheets or ())}


class Forgetting(Result, frozen=True):
    intent = "forget_me"
    done: bool

    def facts(self) -> dict[str, Any]:
        return {"erased": self.done}


class CodeIssued(Result, frozen=True):
    intent = "code"
    purpose: Literal["link", "join"]
    code: str

    def facts(self) -> dict[str, Any]:
        return {"code": self.code}


class Linked(Result, frozen=True):
    """`renamed` pairs the old and new names of sheets whose name was taken."""

    intent = "link"
    places: tuple[str, ...]
    gm: str | None
    relay: bool
    renamed: tuple[tuple[str, str], ...] = ()

    def facts(self) -> dict[str, Any]:
        return {"chats": len(self.places)}


class Unlinked(Result, frozen=True):
    intent = "unlink"
    place: str


class AccountsJoined(Result, frozen=True):
    intent = "join_accounts"
