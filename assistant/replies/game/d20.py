"""Replies to a d20 roll or check."""

from assistant.model.game_results.rolls import D20Result, D20Roll
from assistant.model.requests import D20Check
from assistant.model.text import Span, Text
from assistant.replies.game.account import Account, account, numbered, one_line, steps, summary
from assistant.replies.game.checks import modifiers_text, notes_text
from assistant.replies.game.dice import legend, natural_remark, passed_text
from assistant.replies.game.names import shown_name
from assistant.replies.game.notation import working, written
from assistant.replies.voice import Voice, joined, later
from assistant.rules.terms import Edge

_DIE: dict[Edge, str] = {"advantage": later("d20 with advantage"), "disadvantage": later("d20 with disadvantage")}


def d20_heading(request: D20Check, voice: Voice) -> Text:
    parts = [[Span(voice.word(_DIE[request.edge]) if request.edge else "d20")]]
    if request.bonus_dice is not None:
        bonus = written(request.bonus_dice)
        parts.append([Span(bonus if bonus.startswith("−") else f"+{bonus}")])
    roll = joined([*parts, modifiers_text(request.modifiers, voice)], " ")
    if request.target is not None:
        roll = voice.say("{roll} against {target}", roll=roll, target=request.target)
    name = shown_name(request.name, request.key, voice)
    return joined([[Span(f"{name}: "), *roll] if name else roll, notes_text(request)], " · ")


@account.register
def _d20(result: D20Roll, voice: Voice) -> Account:
    shown = working(result.throws.rolls[0], result.throws.totals[0], voice)
    return Account(
        "🎲", d20_heading(result.request, voice), (shown,), _verdict(result, voice), (_natural(result, voice),)
    )


@summary.register
def _d20_summary(result: D20Roll, voice: Voice) -> Text:
    total = [Span("🎲 "), Span(voice.number(result.throws.totals[0]), "bold")]
    heading = d20_heading(result.request, voice)
    return one_line(heading, total, _verdict(result, voice), natural_remark(result.natural, voice))


@steps.register
def _d20_steps(result: D20Roll, voice: Voice) -> Text:
    told = account(result, voice)
    lines = [
        voice.say("I read the roll as {roll}.", roll=told.headline),
        voice.say("Dice: {dice}.", dice=told.working[0]),
        *legend(result.throws.rolls[0], voice),
    ]
    if isinstance(result, D20Result):
        lines.append(voice.say("The check succeeds with a total of {target} or more.", target=result.target))
    return numbered([*lines, *told.remarks, told.verdict])


def _verdict(result: D20Roll, voice: Voice) -> Text:
    if not isinstance(result, D20Result):
        return []
    over = result.throws.totals[0] - result.target
    if result.passed != (over >= 0):
        return passed_text(result.passed, voice)
    if over == 0:
        return voice.say("✅ *Success*: meeting the target is enough.")
    if result.passed:
        return voice.say("✅ *Success* by {margin}", margin=over)
    return voice.say("❌ *Failure* by {margin}", margin=-over)


def _natural(result: D20Roll, voice: Voice) -> Text:
    if not isinstance(result, D20Result) or result.natural not in (1, 20):
        return natural_remark(result.natural, voice)
    if result.naturals_decide:
        if result.passed:
            return voice.say("✨ Natural 20: at this table it always succeeds.")
        return voice.say("💀 Natural 1: at this table it always fails.")
    if result.natural == 20:
        return voice.say("✨ Natural 20, but it is not an automatic success: the total decides.")
    return voice.say("💀 Natural 1, but it is not an automatic failure: the total decides.")
