"""Replies to dice notation."""

from collections.abc import Iterator

from assistant.model.requests import DiceRoll
from assistant.model.rolls import DiceResult
from assistant.model.text import Span, Text
from assistant.replies.explanation import Report
from assistant.replies.fitting import clipped_name
from assistant.replies.notation import COMPARISONS, working, written
from assistant.replies.reports import numbered, one_line
from assistant.replies.writer import Wording, Writer, joined, later
from assistant.rules.arithmetic import chains, stacked
from assistant.rules.d20 import lone_natural
from assistant.rules.expression import Dice, Product
from assistant.rules.rolling import Rolled, Throws
from assistant.rules.terms import RollPurpose

_WORKING_ROOM = 1500
_SUM = later("the sum")
_PURPOSES: dict[RollPurpose, str] = {
    "damage": later("damage"),
    "crushing_damage": later("crushing damage"),
    "hit_points": later("hit points"),
}
_LEAST: dict[RollPurpose, str] = {
    "damage": later("Damage is always at least 1."),
    "crushing_damage": later("Crushing damage is never below 0."),
    "hit_points": later("Hit points are always at least 1."),
}
_DROPPED = later("Dice in round brackets are dropped.")
_REROLLED = later("An arrow → leads from a rerolled face to the new one.")
_LEGEND = {
    "keep_highest": _DROPPED,
    "keep_lowest": _DROPPED,
    "drop_highest": _DROPPED,
    "drop_lowest": _DROPPED,
    "reroll": _REROLLED,
    "reroll_once": _REROLLED,
    "explode": later("A die marked ! exploded and added the next one."),
    "minimum": later("An arrow ↑ raises a die to its minimum."),
    "percentile": later("Percentile dice show tens and units; 00+0 is 100."),
    "fudge": later("Each Fudge die counts −1, 0 or +1."),
    "/": later("Division rounds down."),
}


def dice_heading(request: DiceRoll, writer: Writer) -> Text:
    heading = written(request.expression)
    if request.repeat > 1:
        heading = f"{request.repeat}#{heading}"
    if request.goal is not None:
        # Other tools count the dice that meet the number.
        is_a_pool = (
            isinstance(request.expression, Dice)
            and request.expression.count > 1
            and request.goal <= request.expression.sides
        )
        heading += f", {writer.term(_SUM)}" if is_a_pool else ""
        heading += f" {COMPARISONS[request.comparison]} {writer.number(request.goal)}"
    label = clipped_name(request.label) or (writer.term(_PURPOSES[request.purpose]) if request.purpose else "")
    return [Span(f"{heading} · {label}" if label else heading)]


def natural_remark(natural: int | None, writer: Writer) -> Text:
    if natural == 20:
        return writer.say("✨ Natural 20!")
    return writer.say("💀 Natural 1!") if natural == 1 else []


def passed_text(passed: bool, writer: Writer) -> Text:
    return writer.say("✅ *Success*") if passed else writer.say("❌ *Failure*")


def least_remark(throws: Throws, purpose: RollPurpose | None, writer: Writer) -> Text:
    if purpose and any(rolled.total != total for rolled, total in zip(throws.rolls, throws.totals, strict=True)):
        return writer.say(_LEAST[purpose])
    return []


def legend(rolled: Rolled, writer: Writer) -> list[Text]:
    sentences = dict.fromkeys(_LEGEND[feature] for feature in _features(rolled) if feature in _LEGEND)
    return [writer.say(sentence) for sentence in sentences]


def _dice(result: DiceResult, writer: Writer) -> Report:
    request, throws = result.request, result.throws
    first = throws.rolls[0]
    remarks = [_stacking_remark(first, writer), least_remark(throws, request.purpose, writer)]
    if request.repeat > 1:
        return Report("🎲", dice_heading(request, writer), _repeats(result, writer), _tally(result, writer), remarks)
    if request.purpose is None:
        remarks.append(natural_remark(lone_natural(first), writer))
    verdict = [] if result.succeeded is None else passed_text(result.succeeded, writer)
    return Report("🎲", dice_heading(request, writer), (working(first, throws.totals[0], writer),), verdict, remarks)


def _dice_summary(result: DiceResult, writer: Writer) -> Text:
    totals = [[Span(writer.number(total), "bold"), *_goal_mark(result, total)] for total in result.throws.totals]
    return one_line(dice_heading(result.request, writer), [Span("🎲 "), *joined(totals, ", ")])


def _dice_steps(result: DiceResult, writer: Writer) -> Text:
    told, throws = writer.report(result), result.throws
    lines = [
        writer.say("I read the roll as {roll}.", roll=told.headline),
        writer.say("Dice: {dice}.", dice=joined(told.working, "; ")),
        *legend(throws.rolls[0], writer),
        *told.remarks,
        told.verdict,
    ]
    if throws.lowest is not None and throws.highest is not None:
        lines.append(
            writer.say("It can give from {lowest} to {highest}.", lowest=throws.lowest, highest=throws.highest)
        )
    return numbered(lines)


def _features(rolled: Rolled) -> Iterator[str]:
    for part in rolled.walk():
        if isinstance(part.node, Dice):
            yield part.node.kind
            yield from (operator.kind for operator in part.node.operators)
        elif isinstance(part.node, Product):
            yield from (factor.operator for factor in part.node.factors)


def _repeats(result: DiceResult, writer: Writer) -> list[Text]:
    throws = result.throws
    room = _WORKING_ROOM // len(throws.rolls)
    lines = []
    for rolled, total in zip(throws.rolls, throws.totals, strict=True):
        natural = [] if result.request.purpose else natural_remark(lone_natural(rolled), writer)
        lines.append(joined([[*working(rolled, total, writer, room), *_goal_mark(result, total)], natural], " "))
    return lines


def _goal_mark(result: DiceResult, total: int) -> Text:
    met = result.meets_goal(total)
    return [] if met is None else [Span(" ✅" if met else " ❌")]


def _tally(result: DiceResult, writer: Writer) -> Text:
    totals = result.throws.totals
    if result.request.goal is None:
        return writer.say("Sum: {sum}", sum=sum(totals))
    met = sum(bool(result.meets_goal(total)) for total in totals)
    return writer.say("Successes: *{met}* of {count}", met=met, count=len(totals))


def _stacking_remark(rolled: Rolled, writer: Writer) -> Text:
    for part in rolled.walk():
        if isinstance(part.node, Product):
            for _, multipliers in chains(part.node.factors, [operand.total for operand in part.parts[1:]]):
                if len(multipliers) > 1:
                    return writer.say(
                        "The multipliers stack to ×{factor}: each one after the first adds its value minus 1.",
                        factor=stacked(multipliers),
                    )
    return []


WORDING = Wording(reports={DiceResult: _dice}, summaries={DiceResult: _dice_summary}, steps={DiceResult: _dice_steps})
