"""Linking chats, joining accounts and erasing a player."""

from typing import Any, Literal

from assistant.model.intent import Intent
from assistant.model.result import Result


class Link(Intent, frozen=True):
    """With no code, asks for one."""

    code: str = ""


class Unlink(Intent, frozen=True):
    pass


class JoinAccounts(Intent, frozen=True):
    """With no code, asks for one."""

    code: str = ""


class ConfirmJoin(Intent, frozen=True):
    agrees: bool


class ForgetMe(Intent, frozen=True):
    confirmed: bool = False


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


class JoinAsked(Result, frozen=True):
    """A code was pasted, and the account that made it has to agree."""

    intent = "join_accounts"
    maker: str
    claimant: str
    of_the_maker: bool = False

    def facts(self) -> dict[str, Any]:
        return {"joined": False}


class AccountsJoined(Result, frozen=True):
    intent = "join_accounts"

    def facts(self) -> dict[str, Any]:
        return {"joined": True}


class Forgetting(Result, frozen=True):
    intent = "forget_me"
    done: bool

    def facts(self) -> dict[str, Any]:
        return {"erased": self.done}
