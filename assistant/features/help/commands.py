"""The commands as people meet them: in a network's menu, and in a hint when one was not understood."""

from assistant.features.help.values import UnknownCommand, UsageShown
from assistant.model.messages import Button
from assistant.model.names import displayable
from assistant.replies.explanation import Explanation
from assistant.replies.writer import Wording, Writer, joined, languages, later

EXAMPLES = {
    "help": later("/help rolls"),
    "roll": later("/roll Lockpicking 9 -5"),
    "odds": later("/odds 12 -3"),
    "rule": later("/rule"),
    "sheet": later("/sheet Mirtilla: ST 11, DX 13, Stealth 12"),
    "sheets": later("/sheets"),
    "import": later("/import"),
    "undo": later("/undo"),
    "saved": later("/saved"),
    "gm": later("/gm"),
    "secret": later("/secret Perception 12"),
    "conditions": later("/conditions"),
    "turns": later("/turns Orc 5.5, Wolf 6"),
    "next": later("/next"),
    "history": later("/history 10"),
    "stats": later("/stats"),
    "export": later("/export sheets"),
    "options": later("/options no sprint on"),
    "language": later("/language auto"),
    "table": later("/table 1"),
    "link": later("/link"),
    "forgetme": later("/forgetme"),
    "start": later("/start"),
    "contest": later("/contest DX 12 vs DX 14"),
    "challenge": later("/challenge Mirtilla ST 12"),
    "call": later("/call Mirtilla Perception -2"),
    "party": later("/party Perception -2"),
    "accept": later("/accept"),
    "decline": later("/decline"),
    "secrets": later("/secrets"),
    "reveal": later("/reveal 12"),
    "addrule": later("/addrule Luck: one reroll each session"),
    "removerule": later("/removerule Luck"),
    "why": later("/why"),
    "again": later("/again"),
    "correct": later("/correct -2"),
    "unlink": later("/unlink"),
    "join": later("/join"),
    "npc": later("/npc Orc: ST 14, Broadsword 13"),
    "set": later("/set Lockpicking 15"),
    "rename": later("/rename Mirtilla to Mirta"),
    "switch": later("/switch Mirtilla"),
    "delete": later("/delete sheet Mirtilla"),
    "remove": later("/remove Lockpicking"),
    "remember": later("/remember"),
    "fp": later("/fp -2"),
    "hp": later("/hp -3"),
    "rest": later("/rest 20 minutes"),
    "carry": later("/carry 30 kg"),
    "save": later("/save slash: 2d+1"),
    "forget": later("/forget roll slash"),
    "condition": later("/condition dark -5"),
    "scene": later("/scene dark -5"),
    "initiative": later("/initiative Orc +2, Wolf +3"),
}
_MENU = {
    "help": later("What I can do, by example"),
    "roll": later("Roll a skill or dice"),
    "odds": later("The exact odds of a roll"),
    "rule": later("List or open a rule"),
    "sheet": later("Show or write a sheet"),
    "sheets": later("The table's characters"),
    "import": later("Import a GCS file"),
    "undo": later("Take back the last change"),
    "saved": later("Your saved rolls"),
    "gm": later("Who the GM is"),
    "secret": later("Roll in secret"),
    "conditions": later("The scene's conditions"),
    "turns": later("The turn order"),
    "next": later("Pass to the next turn"),
    "history": later("Recent rolls"),
    "stats": later("Everyone's luck"),
    "export": later("Rolls and sheets as files"),
    "options": later("House rules and settings"),
    "language": later("Choose the language"),
    "table": later("Pick a table, in private"),
    "link": later("Link another chat to this table"),
    "forgetme": later("Erase your data"),
}


def menu(writer: Writer) -> list[tuple[str, str]]:
    """Each command's name, without the slash, and what it does."""
    return [(_name(command, writer)[1:], writer.term(purpose)) for command, purpose in _MENU.items()]


def help_button(writer: Writer) -> Button:
    return Button(writer.term("Help"), _name("help", writer))


def _name(command: str, writer: Writer) -> str:
    return writer.term(EXAMPLES[command]).split()[0]


def _usage(result: UsageShown, writer: Writer, speaker: str) -> Explanation:
    command, part = result.asked.command, displayable(result.asked.part)
    example = writer.term(EXAMPLES[command])
    if result.asked.misspelt:
        return Explanation(writer.say("Did you mean `{command}`?", command=_name(command, writer)))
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
