"""Hints for a command that was not understood."""

from assistant.features.help.values import UnknownCommand, UsageShown
from assistant.model.messages import Button
from assistant.model.names import displayable
from assistant.replies.explanation import Explanation
from assistant.replies.writer import Wording, Writer, joined, languages


def help_button(writer: Writer) -> Button:
    return Button(writer.term("Help"), writer.command("help"))


def _usage(result: UsageShown, writer: Writer, speaker: str) -> Explanation:
    command, part = result.asked.command, displayable(result.asked.part)
    example = writer.example(command)
    if result.asked.misspelt:
        return Explanation(writer.say("Did you mean `{command}`?", command=writer.command(command)))
    lines = [
        writer.say("I could not make sense of “{part}”.", part=part) if part else [],
        writer.say("Write it like this: `{example}`", example=example),
    ]
    if command == "language":
        lines.append(writer.say("The languages that I speak: {codes}.", codes=writer.listing(languages())))
    return Explanation(joined(lines))


def _unknown(result: UnknownCommand, writer: Writer, speaker: str) -> Explanation:
    text = writer.say("I have no command “{typed}”. `/help` shows what I can do.", typed=displayable(result.typed))
    return Explanation(text, (help_button(writer),))


WORDING = Wording(replies={UsageShown: _usage, UnknownCommand: _unknown})
