"""An inventory on one line for each change, or as a list."""

from assistant.features.inventory.naming import CURRENCY_SIGNS, currency, same
from assistant.features.inventory.values import CureAsked, Holding, ItemAsked, ItemsRefused
from assistant.model.messages import Button
from assistant.model.sheet import Item
from assistant.model.text import Span, Text, plain_text
from assistant.replies.explanation import Explanation, headed
from assistant.replies.lists import PAGE_ROOM, fitted
from assistant.replies.state import load_line
from assistant.replies.writer import Wording, Writer, joined, later

_REFUSALS = {
    "no_item": later("No *{name}* in that inventory. Add what there is like this: `/inventory +20 {name}`"),
    "not_enough": later("Not enough *{name}*: the inventory has {count}."),
    "too_many_items": later("An inventory can hold {count} different things at most."),
    "too_many_at_once": later("I take up to {count} different things in one message."),
    "large_count": later("A count must be above 0, and {count} at most."),
    "too_heavy": later("A load can be {count} kg at most."),
    "same_holder": later("Whoever gives and whoever takes are the same."),
    "nothing_to_share": later("There is not enough for everyone to get a share."),
}
_WEIGHT_DIGITS = 3


def _holding(result: Holding, writer: Writer, speaker: str) -> Explanation:
    name = result.name or writer.term("The party")
    if result.changes:
        changes = joined((_change(each, result, writer) for each in result.changes), "; ")
        load = load_line(result.state, writer, result.encumbers) if result.state and not result.concealed else []
        return Explanation(joined([headed("🎒", name, changes), load]))
    if result.asked:
        return Explanation(headed("🎒", name, fitted([_line(each, writer) for each in result.asked], writer)))
    if not result.items:
        return Explanation(headed("🎒", name, writer.say("nothing yet. Add to it like this: `/inventory +20 arrows`")))
    lines = [f"• {_line(each, writer)}" for each in sorted(result.items, key=lambda each: not currency(each.name))]
    weight = sum(each.kilograms for each in result.items)
    heading = [Span("🎒 "), Span(name, "bold"), *([Span(f" · {_kilos(weight, writer)}")] if weight else [])]
    return Explanation(joined([heading, fitted(lines, writer, PAGE_ROOM, "\n")]))


def _line(item: Item, writer: Writer) -> str:
    weight = f" ({_kilos(item.kilograms, writer)})" if item.kilograms else ""
    if item.name in CURRENCY_SIGNS:
        return f"{item.name}{writer.number(item.amount)}"
    return f"{item.name}: {writer.number(item.amount)}{weight}"


def _kilos(weight: float, writer: Writer) -> str:
    return writer.unit(weight, "mass-kilogram", _WEIGHT_DIGITS)


def _change(change: Item, result: Holding, writer: Writer) -> Text:
    signed = f"{'+' * (change.count > 0)}{writer.number(change.amount)}"
    held = same(change.name, result.items)
    # The name may be a plural, which does not go after a 1.
    is_named_first = change.name in CURRENCY_SIGNS or (abs(change.count) == 1)
    difference = Span(f"{change.name} {signed}" if is_named_first else f"{signed} {change.name}")
    if change.count == 1 and held and held.count == 1:
        return [Span(f"+ {change.name}")]
    if result.concealed:
        return [difference]
    return [difference, Span(" → "), Span(writer.number(held.amount if held else 0), "bold")]


def _refused(result: ItemsRefused, writer: Writer, speaker: str) -> Explanation:
    return Explanation(writer.say(_REFUSALS[result.cause], name=result.name, count=result.count))


def _asked(result: ItemAsked, writer: Writer, speaker: str) -> Explanation:
    choices = fitted(result.choices, writer)
    if result.cause == "how_many":
        return Explanation(writer.say("{name}: how many? Say it again with the number.", name=choices))
    return Explanation(writer.say("Which one? The inventory has {choices}.", choices=choices))


def _cure(result: CureAsked, writer: Writer, speaker: str) -> Explanation:
    request = plain_text(writer.say("I regain {dice} HP", dice="2d4+2" if result.is_d20 else "1d"))
    text = writer.say("How much does it heal? Tap the usual dice, or say your own.")
    return Explanation(text, (Button(f"💚 {request}", request),), is_urgent=True)


WORDING = Wording(
    replies={Holding: _holding, ItemsRefused: _refused, ItemAsked: _asked, CureAsked: _cure},
    help={
        "campaign": (
            later("*The campaign*"),
            later("`add 20 arrows to my inventory`, `/inventory party`"),
        )
    },
)
