"""What the assistant says of its own accord, and other one-line answers."""

from assistant.model.campaign_results import AnsweredPrivately, Apology, Forgetting, Notice, NoticeKind
from assistant.model.messages import Button
from assistant.model.text import Span, Text
from assistant.replies.explanation import Explanation, explain
from assistant.replies.voice import Voice, joined, later

_NOTICES: dict[NoticeKind, tuple[str, str]] = {
    "joined": (
        "🎲",
        later(
            "Hello! I roll dice and know the rules. Try `roll Lockpicking 12 -2` or `3d6+2`; `!help` shows the rest. "
            "I stay out of ordinary talk."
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
            "I cannot write to you in private. Open a private chat with me and ask again there; "
            "secret rolls are kept, and `/secrets` shows them."
        ),
    ),
    "cancelled": ("👌", later("Fine, never mind.")),
    "declined": ("🏳️", later("Passes: no roll.")),
    "challenge_declined": ("🏳️", later("Declines the challenge.")),
}


def headed(icon: str, name: str, text: Text) -> Text:
    return [Span(f"{icon} {name} · " if name else f"{icon} "), *text]


@explain.register
def _notice(result: Notice, voice: Voice, speaker: str) -> Explanation:
    icon, sentence = _NOTICES[result.kind]
    buttons: tuple[Button, ...] = ()
    if result.kind == "no_private":
        buttons = (Button(voice.word("Open the private chat"), voice.word("/secrets"), private=True),)
    elif result.kind == "joined_with_privacy":
        buttons = (Button(voice.word("Help"), voice.word("/help")),)
    return Explanation(headed(icon, result.name, voice.say(sentence)), buttons)


@explain.register
def _apology(result: Apology, voice: Voice, speaker: str) -> Explanation:
    return Explanation(voice.say("⚠️ Sorry, something went wrong on my side. Nothing was rolled or changed."))


@explain.register
def _answered_privately(result: AnsweredPrivately, voice: Voice, speaker: str) -> Explanation:
    return Explanation(headed("✉️", speaker, voice.say("I have answered in private.")))


@explain.register
def _forgetting(result: Forgetting, voice: Voice, speaker: str) -> Explanation:
    if result.done:
        return Explanation(voice.say("🗑️ Done: I have erased your data."))
    warning = voice.say("This erases your name, sheets, rolls and secrets at every table, and cannot be undone.")
    text = joined([headed("🗑️", speaker, warning), voice.say("To go ahead, type `/forgetme confirm`.")])
    erase = Button(voice.word("Erase my data"), voice.word("/forgetme confirm"))
    return Explanation(text, (erase, Button(voice.word("Keep it"), voice.word("/decline"))))
