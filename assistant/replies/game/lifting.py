"""Replies about lifting and moving things."""

from assistant.model.game_results.feats import LiftResult
from assistant.model.text import Span, Text
from assistant.replies.game import feats
from assistant.replies.game.account import Account, account
from assistant.replies.measures import duration, kilos
from assistant.replies.voice import Voice, joined, later
from assistant.rules.encumbrance import load_limits
from assistant.rules.lifting import lift_multiple, most_weight
from assistant.rules.terms import LiftWay

_WAYS: dict[LiftWay, str] = {
    "one_hand": later("One hand, in 2 seconds (×{multiple}): *{weight}*"),
    "two_hands": later("Two hands, in 4 seconds (×{multiple}): *{weight}*"),
    "shove": later("Shove and knock over (×{multiple}): *{weight}*"),
    "back": later("On the back (×{multiple}): *{weight}*"),
    "drag": later("Drag or rock (×{multiple}): *{weight}*"),
}


@account.register
def _lift(result: LiftResult, voice: Voice) -> Account:
    request = result.request
    ways = [_way_line(result, way, voice) for way in ([request.way] if request.way else _WAYS)]
    remarks = [_run_up(result, voice), *_on_the_back(result, voice), *feats.footnotes(result, voice)]
    if request.weight is None:
        return Account("🏋️", _headline(result, voice), (), joined(ways), remarks)
    weights = {"weight": kilos(request.weight, voice), "limit": kilos(result.kg, voice)}
    if result.succeeded:
        verdict = voice.say("✅ *Yes*: {weight} is within the limit of {limit}.", **weights)
    else:
        verdict = voice.say("❌ *No*: {weight} is over the limit of {limit}.", **weights)
    if request.way:
        return Account("🏋️", _headline(result, voice), ways, verdict, remarks)
    # The question was about lifting, so two hands answer it; the other ways matter only when they are not enough.
    others = [] if result.succeeded else ways[2:]
    return Account("🏋️", _headline(result, voice), ways[:2], verdict, others + remarks)


def _headline(result: LiftResult, voice: Voice) -> Text:
    total = kilos(sum(result.basic_lifts), voice)
    if len(result.basic_lifts) > 1:
        each = " + ".join(map(voice.number, result.basic_lifts))
        return voice.say("Basic Lift together: {each} = {lift}", each=each, lift=total)
    body = result.request.body
    if body.st is None:
        return voice.say("Basic Lift {lift}", lift=total)
    return voice.say("ST {st}, Basic Lift {lift}", st=body.st, lift=total)


def _way_line(result: LiftResult, way: LiftWay, voice: Voice) -> Text:
    request = result.request
    most = most_weight(sum(result.basic_lifts), way, request.run_up)
    line = voice.say(_WAYS[way], multiple=lift_multiple(way, request.run_up), weight=kilos(most, voice))
    if request.weight and not request.way:
        line.append(Span(" ✅" if request.weight <= most else " ❌"))
    return line


def _run_up(result: LiftResult, voice: Voice) -> Text:
    if not result.request.run_up and result.request.way != "shove":
        return []
    if result.request.run_up:
        return voice.say("A run-up doubles a shove, and only that.")
    return voice.say("With a run-up: {weight}.", weight=kilos(2 * result.kg, voice))


def _on_the_back(result: LiftResult, voice: Voice) -> list[Text]:
    request = result.request
    if not (result.tiring or (request.weight is None and request.way in ("back", None))):
        return []
    limit = kilos(load_limits(sum(result.basic_lifts))[-1], voice)
    lines = [voice.say("On the back, over {limit} costs 1 Fatigue Point a second.", limit=limit)]
    if result.carried:
        lines.append(voice.say("Fatigue Points lost: *{lost}*", lost=result.carried))
        if result.carried < int(request.seconds or 0):
            lines.append(voice.say("🥵 *Out of Fatigue Points* after {time}.", time=duration(result.carried, voice)))
    elif result.tiring and request.seconds:
        time = duration(request.seconds, voice)
        lines.append(voice.say("Fatigue Points for {time}: *{cost}*", time=time, cost=int(request.seconds)))
    return lines
