"""What an adapter hands to the assistant, and what it gets back."""

from typing import Any, Literal

from msgspec import Struct

from assistant.model.text import Span, plain_text


def is_command(text: str) -> bool:
    return text.lstrip().startswith(("/", "!"))


class File(Struct, frozen=True):
    name: str
    data: bytes


class Mention(Struct, frozen=True):
    """Someone other than the bot whose name was tapped."""

    user: str
    """The account's id, or else its alias."""
    text: str
    """What stands for it in the message."""
    name: str = ""
    """Its display name, if that is known and `text` is not it."""


class Incoming(Struct, frozen=True):
    """One message, or one press of a button."""

    text: str
    network: str = "local"
    chat: str = "table"
    user: str = "player"
    name: str = ""
    chat_title: str = ""
    id: str | None = None
    """Unique within the chat. A repeat is not handled again."""
    addressed: bool = True
    """A mention of the bot (already cut from `text`) or a reply to it. Commands and private messages always are."""
    private: bool = False
    """Only the sender and the bot can read this chat."""
    admin: bool = False
    anonymous: bool = False
    """The sender speaks as a chat or channel, so may roll but can own no sheet, role or secret."""
    reply_to: str | None = None
    """The network's id of the message that this one answers, or that carried the pressed button."""
    thread: str | None = None
    lang: str | None = None
    """The sender's client language, a hint."""
    file: File | None = None
    sent_at: float | None = None
    """Unix time, by which requests from before a long outage are told apart."""
    dice: tuple[int, ...] | None = None
    """Faces to use in place of random ones. Never set it from a chat network."""
    direct: bool = False
    """The caller shows the replies for its own network itself: they are not queued, and nothing is throttled."""
    reply_to_user: str | None = None
    """Who wrote the message that this one answers, when the network tells and it was not the bot."""
    mentions: tuple[Mention, ...] = ()
    alias: str = ""
    """A name by which others can mention the sender without their id, such as "@ada"."""
    quoted: str = ""
    """The text of the message that this one answers, when a person wrote it."""


class Address(Struct, frozen=True):
    network: str
    kind: Literal["chat", "user"]
    id: str


class Button(Struct, frozen=True, omit_defaults=True):
    """Pressing it is the same as typing `text` (64 bytes at most) in reply to the message that carries it."""

    label: str
    text: str
    private: bool = False
    """Where the network can, it opens the private chat with the assistant and types `text` there."""


class Reply(Struct, frozen=True, omit_defaults=True):
    id: str
    """Random, so that it can serve a network as an idempotency key."""
    to: Address
    lang: str
    spans: list[Span]
    buttons: tuple[Button, ...] = ()
    files: tuple[File, ...] = ()
    answers: str | None = None
    """The id of the Incoming that it answers, when that was in the same chat."""
    thread: str | None = None
    secret: bool = False
    """It holds what the other players may not read."""

    @property
    def text(self) -> str:
        return plain_text(self.spans)


class Answer(Struct, frozen=True):
    """What came of one message. `facts` is for the calling program, never for players."""

    intent: str
    lang: str
    facts: dict[str, Any] = {}
    replies: tuple[Reply, ...] = ()
    duplicate: bool = False
