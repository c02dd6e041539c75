"""Rules questions, rule cards, and changes to a table's own cards."""

from typing import Any, Literal

from msgspec import Struct

from assistant.model.intent import Intent, LookUp
from assistant.model.result import Result
from assistant.model.table_state import OwnCard


class Question(Intent, frozen=True):
    """Addressed words that ask for no roll: a rules question, or nothing that the assistant knows.

    `near` names the kind of request that they resemble ("success_roll", "dice", "jump"...), for a working example.
    """

    text: str
    near: str = ""
    options: tuple[str, ...] = ()
    """The requests that came nearest at this table, as commands."""
    is_an_order: bool = False
    """It seems to ask for an action, so a rule is at most offered."""
    before: tuple[str, ...] = ()
    """The asker's last questions, which this one may continue."""


class OpenRule(LookUp, frozen=True):
    """With no name, lists the cards."""

    name: str = ""


class AddCard(Intent, frozen=True):
    title: str
    body: str


class RemoveCard(Intent, frozen=True):
    title: str


class CardText(Struct, frozen=True):
    """A card of the handbook in one language."""

    title: str
    answer: str
    example: str
    rule: str
    """The name of the whole rule, of which the card may be one point."""
    related: tuple[str, ...]
    """Titles that `/rule` opens."""
    worked: str = ""
    """The rule's result for the question's own numbers."""


class CardShown(Result, frozen=True):
    intent = "rule"
    topic: str
    card: str
    texts: dict[str, CardText]
    """By language."""
    house_rule: bool = False
    whose: str = ""
    """The character whose sheet gave the numbers."""
    is_foreign: bool = False
    """A rule of GURPS, shown at a d20 table."""

    def facts(self) -> dict[str, Any]:
        return {"topic": self.topic, "card": self.card}


class OwnCardShown(Result, frozen=True):
    intent = "rule"
    card: OwnCard
    usual: dict[str, str] | None = None
    """By language, the title of the handbook's card that would have answered."""

    def facts(self) -> dict[str, Any]:
        return {"topic": "table", "card": self.card.title}


class CardsListed(Result, frozen=True):
    intent = "rules"
    topics: dict[str, tuple[str, ...]]
    """Titles, by language."""
    own: tuple[str, ...]


class CardChanged(Result, frozen=True):
    intent = "card"
    change: Literal["added", "replaced", "removed"]
    title: str
    earlier: str = ""
    """The text that is gone, so that a slip can be typed back."""

    def facts(self) -> dict[str, Any]:
        return {"change": self.change, "title": self.title}


class CardRefused(Result, frozen=True):
    intent = "refused"
    reason: Literal["incomplete", "long_title", "long_body", "too_many", "no_such_card"]
    title: str = ""

    def facts(self) -> dict[str, Any]:
        return {"reason": self.reason}


class NearTopic(Struct, frozen=True):
    """`/rule NAME` opens it. `titles` is by language; a table's own card has one title, under any key."""

    name: str
    titles: dict[str, str]


class NotUnderstood(Result, frozen=True):
    """An addressed message that is neither a request nor a question that the cards answer. `near` is Question's."""

    intent = "unknown"
    near: str = ""
    topics: tuple[NearTopic, ...] = ()
    options: tuple[str, ...] = ()
    invites_a_ruling: bool = False
    is_an_order: bool = False
    knows_only_gurps: bool = False
    asks_a_price: bool = False
    """Asked at a d20 table. `topics` holds the rule of GURPS."""
