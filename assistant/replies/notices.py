"""What the assistant says of its own accord, and other one-line answers."""

import re

from assistant.model.messages import Button
from assistant.model.notices import (
    AnsweredPrivately,
    Apology,
    DoneInPrivate,
    NotApplied,
    Notice,
    NoticeKind,
    Origin,
    Talk,
)
from assistant.model.text import Span, plain_text
from assistant.replies.explanation import Explanation, headed
from assistant.replies.writer import Wording, Writer, later

_NOTICES: dict[NoticeKind, tuple[str, str]] = {
    "joined": (
        "🎲",
        later(
            "Hello! I roll dice, keep sheets and fights, and know the rules. I stay out of ordinary talk.\n"
            "Try `roll Lockpicking 12 -2` or `d20+5`. To begin, the GM says `I am the GM` and each player `!create`; "
            "`!help` has the next steps."
        ),
    ),
    "joined_with_privacy": (
        "🎲",
        later(
            "Hello! I roll dice and know the rules; `/help` shows how.\n"
            "For now Telegram's privacy mode lets me hear only commands picked from the / menu "
            "and replies to my messages. "
            "To have me hear plain phrases too, such as `roll Lockpicking 12`, make me an admin of the group. "
            "Or whoever hosts me can turn privacy off in BotFather (`/setprivacy`) and add me again."
        ),
    ),
    "unreadable": ("🔐", later("I could not decrypt a message. If it was for me, send it again.")),
    "download_failed": ("⚠️", later("I could not download the file. Please send it again.")),
    "flood": ("✋", later("Too many requests in a row. I will ignore yours for a minute.")),
    "outage": (
        "💤",
        later("I was away for a while, and have skipped the requests made meanwhile. Repeat any that matter."),
    ),
    "missed": ("💤", later("For a while I could not show here what the linked chats did. `/history` has their rolls.")),
    "no_private": (
        "✉️",
        later(
            "I cannot write to you in private. Open a private chat with me, then ask again; "
            "secret rolls are kept, and `/secrets` shows them."
        ),
    ),
    "secret_waits": (
        "✉️",
        later("I have something for you in private, and cannot reach your server. I will keep trying."),
    ),
    "gm_left": ("🎬", later("The GM has left, and the table has none. `/gm me` takes the role.")),
    "evening_open": ("🎬", later("Have a good game! I am keeping track of this evening.")),
    "already_booked": ("👌", later("Already taken off. If it is a further loss, tell me with a mention.")),
    "cancelled": ("👌", later("Fine, never mind.")),
    "declined": ("🏳️", later("Passes: no roll.")),
    "challenge_declined": ("🏳️", later("Declines the challenge.")),
}
# Relayed talk, a linked chat's heading and the start of a roll, whatever another bridge has put before them.
_OWN_MARKS = re.compile(r"💬.{0,200}»|🔗.{0,200}»|🎲.{0,100}·")


def first_steps(writer: Writer) -> tuple[Button, ...]:
    return (
        Button(writer.term("🎬 I am the GM"), writer.term("/gm me")),
        Button(writer.term("📜 Make my sheet"), writer.command("create")),
    )


def _notice(result: Notice, writer: Writer, speaker: str) -> Explanation:
    icon, sentence = _NOTICES[result.kind]
    buttons: tuple[Button, ...] = ()
    if result.kind == "no_private":
        buttons = (Button(writer.term("Open the private chat"), writer.term("/secrets"), private=True),)
    elif result.kind == "evening_open":
        buttons = (Button(writer.term("📖 Recap"), writer.command("recap")),)
    elif result.kind in ("joined", "joined_with_privacy"):
        buttons = (*first_steps(writer), Button(writer.term("Help"), writer.term("/help")))
    return Explanation(headed(icon, result.name, writer.say(sentence)), buttons)


def _not_applied(result: NotApplied, writer: Writer, speaker: str) -> Explanation:
    parts = [plain_text(writer.say("“{words}”", words=each)) for each in result.parts]
    return Explanation(writer.say("⚠️ I left out {parts}.", parts=writer.listing(parts)))


def _apology(result: Apology, writer: Writer, speaker: str) -> Explanation:
    return Explanation(writer.say("⚠️ Sorry, something went wrong on my side. Nothing was rolled or changed."))


def _answered_privately(result: AnsweredPrivately, writer: Writer, speaker: str) -> Explanation:
    return Explanation(headed("✉️", speaker, writer.say("I have answered in private.")))


def is_echo(text: str) -> bool:
    """Whether another bridge is bringing back the assistant's own words."""
    return not text.isascii() and _OWN_MARKS.search(text) is not None


def _talk(result: Talk, writer: Writer, speaker: str) -> Explanation:
    # Further lines are indented, so that none can pass for the assistant's or another player's.
    text = "\n  │ ".join(result.text.splitlines())
    return Explanation([Span("💬 "), Span(speaker or "?", "bold"), Span(f" ({result.network.capitalize()}) » {text}")])


def _done_in_private(result: DoneInPrivate, writer: Writer, speaker: str) -> Explanation:
    return Explanation(writer.say("✏️ _{name}, in private:_", name=speaker or "?"))


def _origin(result: Origin, writer: Writer, speaker: str) -> Explanation:
    origin = writer.say("_{name}, from {place}_", name=speaker or "?", place=result.place)
    return Explanation([Span("🔗 "), *origin, Span(" »")])


WORDING = Wording(
    replies={
        Notice: _notice,
        NotApplied: _not_applied,
        Apology: _apology,
        AnsweredPrivately: _answered_privately,
        Talk: _talk,
        Origin: _origin,
        DoneInPrivate: _done_in_private,
    }
)
