"""Replies about jumping."""

from assistant.model.game_results.feats import JumpResult
from assistant.model.text import Span, Text
from assistant.replies.game import feats
from assistant.replies.game.account import Account, account
from assistant.replies.measures import centimetres, metres
from assistant.replies.voice import Voice, joined
from assistant.rules import jumping


@account.register
def _jump(result: JumpResult, voice: Voice) -> Account:
    request = result.request
    title = voice.say("High jump") if request.kind == "high" else voice.say("Long jump")
    if request.run_up is None:
        start = voice.say("with a full run-up")
    elif request.run_up:
        start = voice.say("with a run-up of {distance}", distance=metres(request.run_up, voice))
    else:
        start = voice.say("from a standstill")
    headline = joined([title, voice.say("Basic Move {move}", move=result.basic_move), start], " · ")
    remarks = [_run_up_hint(result, voice), *feats.footnotes(result, voice)]
    if request.body.encumbrance:
        remarks.append(voice.say("_Jumps go by Basic Move, whatever the encumbrance._"))
    return Account("🦘", headline, _working(result, voice), _verdict(result, voice), remarks)


def _working(result: JumpResult, voice: Voice) -> list[Text]:
    kind, run_up, move = result.request.kind, result.request.run_up, result.basic_move
    each, less = jumping.FORMULAS[kind]
    speed = f"({move} + {voice.number(run_up)})" if run_up else move
    raw = each * (move + (run_up or 0)) - less
    lines = [[Span(f"{each} × {speed} − {less} = {centimetres(raw, voice)}")]]
    if raw < 0:
        lines.append(voice.say("A jump is never below 0."))
    elif run_up is None or round(raw, 6) > result.cm:
        standing = centimetres(jumping.uncapped_jump(kind, move), voice)
        lines.append(voice.say("A run-up gives at most twice the standing jump of {distance}.", distance=standing))
    return lines


def _verdict(result: JumpResult, voice: Voice) -> Text:
    jump = centimetres(result.cm, voice)
    if result.gap_cm is None:
        return voice.say("The jump reaches *{jump}*.", jump=jump)
    gap = centimetres(result.gap_cm, voice)
    if result.succeeded:
        return voice.say("✅ *Yes*: the jump reaches {jump} and it takes {gap}.", jump=jump, gap=gap)
    return voice.say("❌ *No*: the jump reaches {jump} and it takes {gap}.", jump=jump, gap=gap)


def _run_up_hint(result: JumpResult, voice: Voice) -> Text:
    kind, run_up, move = result.request.kind, result.request.run_up, result.basic_move
    best = jumping.best_jump(kind, move)
    needed = jumping.run_up_needed(kind, move, result.gap_cm or best)
    if needed is None:
        return voice.say("No run-up is enough: the most is {jump}.", jump=centimetres(best, voice))
    if not needed or (run_up is not None and (result.succeeded or result.cm == best)):
        return []
    if result.gap_cm or run_up is None:
        return voice.say("A run-up of {distance} is enough.", distance=metres(needed, voice))
    return voice.say(
        "The most is {jump}, with a run-up of {distance}.",
        jump=centimetres(best, voice),
        distance=metres(needed, voice),
    )
