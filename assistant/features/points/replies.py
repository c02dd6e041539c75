"""Points to spend, and their ledger."""

from assistant.features.points.values import CostUnsaid, PointsRefused, PointsShown
from assistant.model.messages import Button
from assistant.model.sheet import LedgerEntry, Sheet
from assistant.model.text import Text
from assistant.replies.explanation import Explanation, headed
from assistant.replies.lists import PAGE_ROOM, fitted
from assistant.replies.writer import Wording, Writer, joined, later, signed

_USUAL_COSTS = (1, 2, 4)


def _shown(result: PointsShown, writer: Writer, speaker: str) -> Explanation:
    if result.event != "shown":
        entry = _entry(result.sheets[0].ledger[-1])
        return Explanation(headed("⭐", entry, joined((_unspent(each, writer) for each in result.sheets), " · ")))
    if result.sheets[1:]:
        return Explanation(joined(headed("⭐", "", _unspent(each, writer)) for each in result.sheets))
    [sheet] = result.sheets
    ledger = fitted([f"• {_entry(each)}" for each in reversed(sheet.ledger)], writer, PAGE_ROOM // 3, "\n")
    is_spendable = sheet.system == "gurps" and sheet.points > 0
    how = writer.say("To spend them: `I spend 2 points to raise Stealth`") if is_spendable else []
    return Explanation(joined([headed("⭐", "", _unspent(sheet, writer)), ledger, how]))


def _ask_the_cost(result: CostUnsaid, writer: Writer, speaker: str) -> Explanation:
    question = writer.say("⭐ How many of the {count} points does that cost? The GM knows.", count=result.sheet.points)
    costs = [each for each in _USUAL_COSTS if each <= result.sheet.points]
    return Explanation(
        question, tuple(Button(f"⭐ {signed(-each)}", writer.command(f"points -{each}")) for each in costs)
    )


def _entry(entry: LedgerEntry) -> str:
    return f"{signed(entry.amount)} {entry.reason}".strip()


def _unspent(sheet: Sheet, writer: Writer) -> Text:
    if sheet.system == "d20":
        return writer.say("{name}: *{count}* XP", name=sheet.name, count=sheet.points)
    return writer.plural(
        "{name}: *{count}* point to spend", "{name}: *{count}* points to spend", sheet.points, name=sheet.name
    )


_REFUSALS = {
    "not_enough_points": later("*{name}* has too few points for that: {points}."),
    "large_points": later("Points change by at least 1, and can be {points} at most."),
    "long_reason": later("Say what the points are for in {points} characters at most."),
}


def _refused(result: PointsRefused, writer: Writer, speaker: str) -> Explanation:
    return Explanation(writer.say(_REFUSALS[result.cause], name=result.name, points=result.points))


WORDING = Wording(
    replies={PointsShown: _shown, CostUnsaid: _ask_the_cost, PointsRefused: _refused},
    help={"campaign": (later("`/points 3 to everyone`, `/points spend 2 on Stealth`"),)},
)
