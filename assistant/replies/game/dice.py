"""Replies to dice notation."""

from collections.abc import Iterator

from assistant.model.game_results.rolls import DiceResult
from assistant.model.requests import DiceRoll
from assistant.model.text import Span, Text
from assistant.replies.fitting import clipped_name
from assistant.replies.game.account import Account, account, numbered, one_line, steps, summary
from assistant.replies.game.notation import COMPARISONS, working, written
from assistant.replies.voice import Voice, joined, later
from assistant.rules.arithmetic import chains, stacked
from assistant.rules.d20 import lone_natural
from assistant.rules.expression import Dice, Product
from assistant.rules.rolling import Rolled, Throws
from assistant.rules.terms import RollPurpose

_WORKING_ROOM = 1500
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


def dice_heading(request: DiceRoll, voice: Voice) -> Text:
    heading = written(request.expression)
    if request.repeat > 1:
        heading = f"{request.repeat}#{heading}"
    if request.goal is not None:
        heading += f" {COMPARISONS[request.comparison]} {voice.number(request.goal)}"
    label = clipped_name(request.label) or (voice.word(_PURPOSES[request.purpose]) if request.purpose else "")
    return [Span(f"{heading} · {label}" if label else heading)]


def natural_remark(natural: int | None, voice: Voice) -> Text:
    if natural == 20:
        return voice.say("✨ Natural 20!")
    return voice.say("💀 Natural 1!") if natural == 1 else []


def passed_text(passed: bool, voice: Voice) -> Text:
    return voice.say("✅ *Success*") if passed else voice.say("❌ *Failure*")


def least_remark(throws: Throws, purpose: RollPurpose | None, voice: Voice) -> Text:
    if purpose and any(rolled.total != total for rolled, total in zip(throws.rolls, throws.totals, strict=True)):
        return voice.say(_LEAST[purpose])
    return []


def legend(rolled: Rolled, voice: Voice) -> list[Text]:
    sentences = dict.fromkeys(_LEGEND[feature] for feature in _features(rolled) if feature in _LEGEND)
    return [voice.say(sentence) for sentence in sentences]


@account.register
def _dice(result: DiceResult, voice: Voice) -> Account:
    request, throws = result.request, result.throws
    first = throws.rolls[0]
    remarks = [_stacking_remark(first, voice), least_remark(throws, request.purpose, voice)]
    if request.repeat > 1:
        return Account("🎲", dice_heading(request, voice), _repeats(result, voice), _tally(result, voice), remarks)
    if request.purpose is None:
        remarks.append(natural_remark(lone_natural(first), voice))
    verdict = [] if result.succeeded is None else passed_text(result.succeeded, voice)
    return Account("🎲", dice_heading(request, voice), (working(first, throws.totals[0], voice),), verdict, remarks)


@summary.register
def _dice_summary(result: DiceResult, voice: Voice) -> Text:
    totals = [[Span(voice.number(total), "bold"), *_goal_mark(result, total)] for total in result.throws.totals]
    return one_line(dice_heading(result.request, voice), [Span("🎲 "), *joined(totals, ", ")])


@steps.register
def _dice_steps(result: DiceResult, voice: Voice) -> Text:
    told, throws = account(result, voice), result.throws
    lines = [
        voice.say("I read the roll as {roll}.", roll=told.headline),
        voice.say("Dice: {dice}.", dice=joined(told.working, "; ")),
        *legend(throws.rolls[0], voice),
        *told.remarks,
        told.verdict,
    ]
    if throws.lowest is not None and throws.highest is not None:
        lines.append(voice.say("It can give from {lowest} to {highest}.", lowest=throws.lowest, highest=throws.highest))
    return numbered(lines)


def _features(rolled: Rolled) -> Iterator[str]:
    for part in rolled.walk():
        if isinstance(part.node, Dice):
            yield part.node.kind
            yield from (operator.kind for operator in part.node.operators)
        elif isinstance(part.node, Product):
            yield from (factor.operator for factor in part.node.factors)


def _repeats(result: DiceResult, voice: Voice) -> list[Text]:
    throws = result.throws
    room = _WORKING_ROOM // len(throws.rolls)
    lines = []
    for rolled, total in zip(throws.rolls, throws.totals, strict=True):
        natural = [] if result.request.purpose else natural_remark(lone_natural(rolled), voice)
        lines.append(joined([[*working(rolled, total, voice, room), *_goal_mark(result, total)], natural], " "))
    return lines


def _goal_mark(result: DiceResult, total: int) -> Text:
    met = result.meets_goal(total)
    return [] if met is None else [Span(" ✅" if met else " ❌")]


def _tally(result: DiceResult, voice: Voice) -> Text:
    totals = result.throws.totals
    if result.request.goal is None:
        return voice.say("Sum: {sum}", sum=sum(totals))
    met = sum(bool(result.meets_goal(total)) for total in totals)
    return voice.say("Successes: *{met}* of {count}", met=met, count=len(totals))


def _stacking_remark(rolled: Rolled, voice: Voice) -> Text:
    for part in rolled.walk():
        if isinstance(part.node, Product):
            for _, multipliers in chains(part.node.factors, [operand.total for operand in part.parts[1:]]):
                if len(multipliers) > 1:
                    return voice.say(
                        "The multipliers stack to ×{factor}: each one after the first adds its value minus 1.",
                        factor=stacked(multipliers),
                    )
    return []
