"""Lists, and what was drawn from them."""

from assistant.features.lists.values import Drawn, ListRefused, ListShown, ListsNamed
from assistant.model.messages import Button
from assistant.model.names import displayable
from assistant.model.papers import RandomList, Row
from assistant.model.text import Span
from assistant.replies.explanation import Explanation, Report, pressable
from assistant.replies.lists import PAGE_ROOM, fitted
from assistant.replies.writer import Wording, Writer, joined, later

_HEADINGS = {
    "kept": later("📋 The list *{name}* is kept, and rolled with {dice}."),
    "replaced": later("📋 The list *{name}* is replaced, and rolled with {dice}."),
    "shown": later("📋 *{name}* ({dice})"),
    "deleted": later("🗑 The list *{name}* is deleted."),
}
_REFUSALS = {
    "no_list": later("I know no list called *{name}*. `/list` names them."),
    "few_rows": later("A list takes two entries or more: `/list encounters: 1-3 wolves; 4-6 bandits`"),
    "many_rows": later("A list can have {number} entries at most."),
    "long_row": later("An entry can have {number} characters at most."),
    "unnumbered": later("“{name}” has no number. Give one to every entry, or to none."),
    "gap": later("No entry has the number {number}."),
    "overlap": later("Two entries have the number {number}."),
    "no_dice": later("No dice give {name}. Start from 1, or from 2 for two dice and 3 for three."),
    "too_many_lists": later("There can be {number} lists at most. Delete one first."),
}
_ROOM_AFTER_A_CHANGE = 400


def _dice(listed: RandomList) -> str:
    return "{}d{}".format(*listed.dice)


def _row(row: Row) -> str:
    return f"{row.low}: {row.text}" if row.low == row.high else f"{row.low}–{row.high}: {row.text}"


def _shown(result: ListShown, writer: Writer, speaker: str) -> Explanation:
    listed = result.listed
    heading = writer.say(_HEADINGS[result.event], name=listed.name, dice=_dice(listed))
    if result.event == "deleted":
        return Explanation(heading)
    room = PAGE_ROOM if result.event == "shown" else _ROOM_AFTER_A_CHANGE
    rows = fitted([_row(row) for row in listed.rows], writer, room, "\n")
    draw = Button(writer.term("🎲 Draw"), writer.command(f"draw {listed.name}"))
    return Explanation(joined([heading + [Span(" 🔒")] * result.secret, rows]), pressable([draw]))


def _named(result: ListsNamed, writer: Writer, speaker: str) -> Explanation:
    if not result.names:
        return Explanation(writer.say("No lists yet. Keep one like this: `/list encounters: 1-3 wolves; 4-6 bandits`"))
    return Explanation([Span("📋 "), *fitted(result.names, writer, PAGE_ROOM)])


def _refused(result: ListRefused, writer: Writer, speaker: str) -> Explanation:
    return Explanation(writer.say(_REFUSALS[result.cause], name=displayable(result.name), number=result.number))


def _report(result: Drawn, writer: Writer) -> Report:
    faces = " + ".join(map(str, result.faces))
    total = f"{faces} = {sum(result.faces)}" if result.faces[1:] else faces
    return Report(
        "🎲", [Span(f"{result.listed.name} ({_dice(result.listed)}): {total}")], (), [Span(result.entry, "bold")]
    )


WORDING = Wording(
    replies={ListShown: _shown, ListsNamed: _named, ListRefused: _refused},
    reports={Drawn: _report},
    help={"campaign": (later("`/list encounters: 1-3 wolves; 4-6 bandits`, then `/draw encounters`"),)},
)
