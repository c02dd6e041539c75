"""Intents about the table itself: help, settings, the GM, secrets, history and links."""

from typing import Literal

from assistant.model.intent import Intent
from assistant.model.requests import Check, D20Check, Modifier, Request, SuccessRoll


class Help(Intent, frozen=True):
    page: Literal["start", "rolls", "feats", "characters", "gm", "links"] = "start"


class Usage(Intent, frozen=True):
    """A command whose arguments were not understood. `command` is its English name, or "" for an unknown one."""

    command: str
    part: str = ""
    misspelt: bool = False
    """`part` is not a command, but nearly this one's name."""


class SetLanguage(Intent, frozen=True):
    """A language code, "auto" to follow each message, or None to show the setting."""

    lang: str | None = None


class SetOption(Intent, frozen=True):
    """With no option, shows them all."""

    option: Literal["no_sprint", "no_hiking", "naturals", "relay"] | None = None
    on: bool = True


class OpenRule(Intent, frozen=True):
    """With no name, lists the cards."""

    name: str = ""


class AddCard(Intent, frozen=True):
    title: str
    body: str


class RemoveCard(Intent, frozen=True):
    title: str


class Gm(Intent, frozen=True):
    """Handing over goes to the player called `to`, or to the author of the message replied to."""

    action: Literal["show", "claim", "hand_over", "resign"]
    to: str = ""


class Secret(Intent, frozen=True):
    request: "Request | PartyRoll"


class PartyRoll(Intent, frozen=True):
    """For the characters or players in `who`, or with none for everyone in play."""

    request: SuccessRoll | D20Check
    who: tuple[str, ...] = ()


class CallForRoll(Intent, frozen=True):
    who: str
    request: SuccessRoll | D20Check


class Challenge(Intent, frozen=True):
    """`theirs.who` names the character or player who is to answer."""

    kind: Literal["quick", "regular"]
    mine: Check
    theirs: Check


class Consent(Intent, frozen=True):
    """A yes or no to what is open for the sender: "tiro", "accetto", "rifiuto", "lascia stare"."""

    yes: bool


class ShowSecrets(Intent, frozen=True):
    pass


class Reveal(Intent, frozen=True):
    """A roll's number, or None for the one replied to, else the sender's latest secret (for `who`, if named)."""

    roll: int | None = None
    who: str = ""


class PickTable(Intent, frozen=True):
    """A number or a name from the list; with neither, shows the list."""

    choice: str = ""


class History(Intent, frozen=True):
    count: int | None = None
    who: str = ""


class Why(Intent, frozen=True):
    roll: int | None = None


class Again(Intent, frozen=True):
    pass


class Correct(Intent, frozen=True):
    """The same dice judged again. `modifiers` replace the roll's own, unless they were forgotten ones (`adds`)."""

    modifiers: tuple[Modifier, ...] | None = None
    level: int | None = None
    target: int | None = None
    adds: bool = False
    condition: str = ""
    """Words that name one of the table's conditions, which the roll should have had."""
    name: str = ""
    """The skill that should have been rolled."""
    key: str = ""


class Stats(Intent, frozen=True):
    who: str = ""
    asks_if_rigged: bool = False


class Export(Intent, frozen=True):
    what: Literal["all", "log", "sheets"] = "all"


class ForgetMe(Intent, frozen=True):
    confirmed: bool = False


class Link(Intent, frozen=True):
    """With no code, asks for one."""

    code: str = ""


class Unlink(Intent, frozen=True):
    pass


class JoinAccounts(Intent, frozen=True):
    """With no code, asks for one."""

    code: str = ""
