"""All that a chat network has to provide, and how it reports trouble."""

from typing import Protocol, TypeAlias

from assistant import Answer, Incoming, Reply

COMMAND_MARKS = ("/", "!")

Finding: TypeAlias = tuple[bool, str]
"""For `regista doctor`: whether a check passed, and one line on it."""


class Inbox(Protocol):
    async def __call__(self, incoming: Incoming, /) -> Answer:
        """Returns once the message is committed, waiting out a full or locked disk. Advance the cursor only then."""


class Network(Protocol):
    name: str

    async def connect(self) -> None:
        """Logs in. Raises SetupError or TryLater; in the second case it is called again."""

    async def listen(self, inbox: Inbox) -> None:
        """Hands over messages until cancelled. After TryLater it is called again."""

    async def send(self, reply: Reply) -> str:
        """Returns the network's id for the message. Raises TryLater or Undeliverable."""

    async def close(self) -> None: ...


class SetupError(Exception):
    """Only the operator can mend it. The message is one line that says what to set, and holds no secret."""


class TryLater(Exception):
    """A passing failure. `seconds` is the wait that the server asked for; `unsure`, that it may have worked."""

    def __init__(self, reason: str, seconds: float | None = None, *, unsure: bool = False) -> None:
        super().__init__(reason)
        self.unsure = unsure
        self.seconds = seconds


class Undeliverable(Exception):
    """This reply will never go through. With `gone`, nor will any other to that address."""

    def __init__(self, reason: str, *, gone: bool = False) -> None:
        super().__init__(reason)
        self.gone = gone
