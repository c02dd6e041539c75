"""The few words that adapters show by themselves. They fill the placeholders."""

from assistant.replies.writer import Writer, later

_LABELS = {
    "inline_title": later("Roll in this chat"),
    "inline_placeholder": later("Press the button to roll."),
    "inline_button": later("🎲 Roll"),
    "maybe_repeated": later("🔁 Sent again, in case it did not arrive. It is not a new roll or change."),
    "readable_later": later(
        "⚠️ What follows is secret. Anyone who is invited to this room later can read it, so invite nobody here."
    ),
    "profile": later(
        "I roll dice and keep the books for GURPS and d20 tables, in your own words. A free, unofficial game aid, not "
        "for resale. It is not endorsed by Steve Jackson Games, who own the GURPS trademark and the copyright in its "
        "rules, and is offered under their Online Policy."
    ),
    "console_welcome": later("Aiuto Regista. Try “roll Lockpicking 9 in the dark -5”, or /help."),
    "console_keys": later(
        "Here only: /player NAME speaks as someone else, /private enters or leaves a private chat, /import PATH "
        "reads a sheet, /quit leaves. Tab completes."
    ),
    "console_private": later("Private, for {name}"),
    "console_saved": later("Saved as {path}"),
    "console_unreadable": later("I cannot read the file {path}."),
    "console_unsaved": later("I could not save the file {path}."),
}


def label(name: str, writer: Writer) -> str:
    return writer.term(_LABELS[name])
