"""Replies about jumps, lifts, throws, loads and damage from ST."""

from assistant.features.dice.replies import least_remark
from assistant.features.feats.travel_replies import check_line, footnotes, move_text
from assistant.features.feats.values import EncumbranceResult, JumpResult, LiftResult, StrengthDamageResult, ThrowResult
from assistant.model.text import Span, Text
from assistant.replies import checks
from assistant.replies.checks import modifiers_text
from assistant.replies.explanation import Report
from assistant.replies.measures import centimetres, duration, kilos, metres
from assistant.replies.names import trait_name
from assistant.replies.notation import working
from assistant.replies.writer import Wording, Writer, joined, later, signed
from assistant.rules import jumping
from assistant.rules.encumbrance import encumbered_share, load_limits
from assistant.rules.lifting import SECONDS, lift_multiple, most_weight
from assistant.rules.strength import DAMAGE_TABLE_END
from assistant.rules.terms import LiftWay

_WAYS: dict[LiftWay, str] = {
    "one_hand": later("One hand, in 2 seconds (×{multiple}): *{weight}*"),
    "two_hands": later("Two hands, in 4 seconds (×{multiple}): *{weight}*"),
    "shove": later("Shove and knock over (×{multiple}): *{weight}*"),
    "back": later("On the back (×{multiple}): *{weight}*"),
    "drag": later("Drag or rock (×{multiple}): *{weight}*"),
}
_LEVELS = (
    later("No encumbrance (0)"),
    later("Light encumbrance (1)"),
    later("Medium encumbrance (2)"),
    later("Heavy encumbrance (3)"),
    later("Extra-heavy encumbrance (4)"),
)


def _jump(result: JumpResult, writer: Writer) -> Report:
    request = result.request
    title = writer.say("High jump") if request.kind == "high" else writer.say("Long jump")
    if request.run_up is None:
        start = writer.say("with a full run-up")
    elif request.run_up:
        start = writer.say("with a run-up of {distance}", distance=metres(request.run_up, writer))
    else:
        start = writer.say("from a standstill")
    headline = joined([title, writer.say("Basic Move {move}", move=result.basic_move), start], " · ")
    remarks = [_run_up_hint(result, writer), *footnotes(result, writer)]
    if request.body.encumbrance:
        remarks.append(writer.say("_Jumps go by Basic Move, whatever the encumbrance._"))
    return Report("🦘", headline, _working(result, writer), _verdict(result, writer), remarks)


def _working(result: JumpResult, writer: Writer) -> list[Text]:
    kind, run_up, move = result.request.kind, result.request.run_up, result.basic_move
    each, less = jumping.FORMULAS[kind]
    speed = f"({move} + {writer.number(run_up)})" if run_up else move
    raw = each * (move + (run_up or 0)) - less
    lines = [[Span(f"{each} × {speed} − {less} = {centimetres(raw, writer)}")]]
    if raw < 0:
        lines.append(writer.say("A jump is never below 0."))
    elif run_up is None or round(raw, 6) > result.cm:
        standing = centimetres(jumping.uncapped_jump(kind, move), writer)
        lines.append(writer.say("A run-up gives at most twice the standing jump of {distance}.", distance=standing))
    return lines


def _verdict(result: JumpResult, writer: Writer) -> Text:
    jump = centimetres(result.cm, writer)
    if result.gap_cm is None:
        return writer.say("The jump reaches *{jump}*.", jump=jump)
    gap = centimetres(result.gap_cm, writer)
    if result.succeeded:
        return writer.say("✅ *Yes*: the jump reaches {jump} and it takes {gap}.", jump=jump, gap=gap)
    return writer.say("❌ *No*: the jump reaches {jump} and it takes {gap}.", jump=jump, gap=gap)


def _run_up_hint(result: JumpResult, writer: Writer) -> Text:
    kind, run_up, move = result.request.kind, result.request.run_up, result.basic_move
    best = jumping.best_jump(kind, move)
    needed = jumping.run_up_needed(kind, move, result.gap_cm or best)
    if needed is None:
        return writer.say("No run-up is enough: the most is {jump}.", jump=centimetres(best, writer))
    if not needed or (run_up is not None and (result.succeeded or result.cm == best)):
        return []
    if result.gap_cm or run_up is None:
        return writer.say("A run-up of {distance} is enough.", distance=metres(needed, writer))
    return writer.say(
        "The most is {jump}, with a run-up of {distance}.",
        jump=centimetres(best, writer),
        distance=metres(needed, writer),
    )


def _lift(result: LiftResult, writer: Writer) -> Report:
    request = result.request
    ways = [_way_line(result, way, writer) for way in ([request.way] if request.way else _WAYS)]
    remarks = [_run_up(result, writer), *_on_the_back(result, writer), *footnotes(result, writer)]
    if request.weight is None:
        return Report("🏋️", _headline(result, writer), (), joined(ways), remarks)
    weights = {"weight": kilos(request.weight, writer), "limit": kilos(result.kg, writer)}
    if result.succeeded:
        verdict = writer.say("✅ *Yes*: {weight} is within the limit of {limit}.", **weights)
    else:
        verdict = writer.say("❌ *No*: {weight} is over the limit of {limit}.", **weights)
    if request.way:
        return Report("🏋️", _headline(result, writer), ways, verdict, remarks)
    # The question was about lifting, so two hands answer it; the other ways matter only when they are not enough.
    others = [] if result.succeeded else ways[2:]
    return Report("🏋️", _headline(result, writer), ways[:2], verdict, others + remarks)


def _headline(result: LiftResult, writer: Writer) -> Text:
    total = kilos(sum(result.basic_lifts), writer)
    if len(result.basic_lifts) > 1:
        each = " + ".join(map(writer.number, result.basic_lifts))
        return writer.say("Basic Lift together: {each} = {lift}", each=each, lift=total)
    body = result.request.body
    if body.st is None:
        return writer.say("Basic Lift {lift}", lift=total)
    return writer.say("ST {st}, Basic Lift {lift}", st=body.st, lift=total)


def _way_line(result: LiftResult, way: LiftWay, writer: Writer) -> Text:
    request = result.request
    most = most_weight(sum(result.basic_lifts), way, request.run_up)
    line = writer.say(_WAYS[way], multiple=lift_multiple(way, request.run_up), weight=kilos(most, writer))
    if request.weight and not request.way:
        line.append(Span(" ✅" if request.weight <= most else " ❌"))
    return line


def _run_up(result: LiftResult, writer: Writer) -> Text:
    if not result.request.run_up and result.request.way != "shove":
        return []
    if result.request.run_up:
        return writer.say("A run-up doubles a shove, and only that.")
    return writer.say("With a run-up: {weight}.", weight=kilos(2 * result.kg, writer))


def _on_the_back(result: LiftResult, writer: Writer) -> list[Text]:
    request = result.request
    if not (result.tiring or (request.weight is None and request.way in ("back", None))):
        return []
    limit = kilos(load_limits(sum(result.basic_lifts))[-1], writer)
    lines = [writer.say("On the back, over {limit} costs 1 Fatigue Point a second.", limit=limit)]
    if result.carried:
        lines.append(writer.say("Fatigue Points lost: *{lost}*", lost=result.carried))
        if result.carried < int(request.seconds or 0):
            lines.append(writer.say("🥵 *Out of Fatigue Points* after {time}.", time=duration(result.carried, writer)))
    elif result.tiring and request.seconds:
        time = duration(request.seconds, writer)
        lines.append(writer.say("Fatigue Points for {time}: *{cost}*", time=time, cost=int(request.seconds)))
    return lines


def _throw(result: ThrowResult, writer: Writer) -> Report:
    request = result.request
    headline = writer.say(
        "Throwing {weight} · ST {st}, Basic Lift {lift}",
        weight=kilos(result.weight, writer),
        st=result.st,
        lift=kilos(result.basic_lift, writer),
    )
    reach = writer.say(
        "Range: ST {st} × {modifier} = *{distance}*",
        st=result.st,
        modifier=result.modifier,
        distance=metres(result.metres, writer),
    )
    notes = footnotes(result, writer)
    if not result.made:
        to_hit = check_line(result, writer) or writer.say("Roll DX−3 to hit a target, or DX for an area.")
        fragile = writer.say("What is thrown takes the same dice, rolled separately.") if request.fragile else []
        verdict = joined([reach, _within_reach(result, writer)], " · ")
        return Report(
            "🤾", headline, (), verdict, [_handling(result, writer), to_hit, *_damage(result, writer), fragile, *notes]
        )
    if request.distance is None:
        notes.append(writer.say("_No distance was given, so there is no range penalty._"))
    roll = result.made[0]
    lines = [reach, _handling(result, writer), check_line(result, writer), checks.faces_text(roll, writer)]
    return Report("🤾", headline, lines, checks.reasoned_outcome(roll, writer), _damage(result, writer) + notes)


def _within_reach(result: ThrowResult, writer: Writer) -> Text:
    if result.request.distance is None:
        return []
    distance = metres(result.request.distance, writer)
    if result.succeeded:
        return writer.say("✅ {distance} is within reach", distance=distance)
    return writer.say("❌ {distance} is too far", distance=distance)


def _handling(result: ThrowResult, writer: Writer) -> Text:
    one_hand = result.grip == "one_hand"
    throw = (
        writer.say("One hand, with an Attack maneuver.")
        if one_hand
        else writer.say("Two hands, with an Attack maneuver.")
    )
    if result.request.in_hand:
        return throw
    return joined([writer.say("First, {count} Ready maneuvers to pick it up.", count=SECONDS[result.grip]), throw], " ")


def _damage(result: ThrowResult, writer: Writer) -> list[Text]:
    if result.damage is None:
        return [writer.say("The damage table ends at ST {limit}.", limit=DAMAGE_TABLE_END)]
    dice = str(result.damage)
    if not result.made:
        return [writer.say("Crushing damage: *{dice}*", dice=dice)]
    lines = []
    if dealt := result.dealt:
        lines.append(
            writer.say(
                "Crushing damage: {dice} → {roll}", dice=dice, roll=working(dealt.rolls[0], dealt.totals[0], writer)
            )
        )
    if taken := result.taken:
        lines.append(
            writer.say(
                "Damage to what was thrown: {dice} → {roll}",
                dice=dice,
                roll=working(taken.rolls[0], taken.totals[0], writer),
            )
        )
    return lines


def _encumbrance(result: EncumbranceResult, writer: Writer) -> Report:
    load, lift, notes = result.request.body.load, result.basic_lift, footnotes(result, writer)
    if lift is None:
        return Report("🎒", writer.say(_LEVELS[result.level or 0]), (), _effects(result, writer), notes)
    headline = writer.say("Basic Lift {lift}", lift=kilos(lift, writer))
    levels = [
        writer.say("{level}: up to {weight}", level=writer.term(name), weight=kilos(limit, writer))
        for name, limit in zip(_LEVELS, load_limits(lift), strict=True)
    ]
    if load is None:
        return Report("🎒", headline, levels, [], notes)
    headline = joined([writer.say("Load {weight}", weight=kilos(load, writer)), headline], " · ")
    if result.level is None:
        return Report("🎒", headline, levels[-1:], _overloaded(load, lift, writer), notes)
    verdict = [Span(span.text, "bold") for span in levels[result.level]]
    return Report("🎒", headline, (), verdict, [_effects(result, writer), *notes])


def _effects(result: EncumbranceResult, writer: Writer) -> Text:
    if not result.level:
        return writer.say("No penalty to Move or Dodge.")
    move = move_text(result.mobility, writer) if result.mobility else []
    move = move or writer.say("Move × {share}", share=encumbered_share(result.level))
    return joined([move, writer.say("Dodge {penalty}", penalty=signed(-result.level))], " · ")


def _overloaded(load: float, basic_lift: float, writer: Writer) -> Text:
    most = most_weight(basic_lift, "back")
    if load <= most:
        return writer.say("*Overloaded*: it can go only on the back, at 1 Fatigue Point a second.")
    return writer.say("*Too heavy to carry*: the limit on the back is {limit}.", limit=kilos(most, writer))


def _strength_damage(result: StrengthDamageResult, writer: Writer) -> Report:
    kind, throws = result.request.kind, result.throws
    headline = joined(
        [writer.say("Damage at ST {st}", st=result.st), modifiers_text(result.request.modifiers, writer)], " · "
    )
    kinds = [
        [Span(f"{trait_name(name, writer)} "), Span(str(damage), "bold")]
        for name, damage in (("thrust", result.thrust), ("swing", result.swing))
        if kind in (name, None)
    ]
    if throws is None:
        return Report("💪", headline, (), joined(kinds, " · "))
    rolled = working(throws.rolls[0], throws.totals[0], writer)
    return Report("🎲", joined([headline, *kinds], " · "), (), rolled, (least_remark(throws, "damage", writer),))


WORDING = Wording(
    reports={
        JumpResult: _jump,
        LiftResult: _lift,
        ThrowResult: _throw,
        EncumbranceResult: _encumbrance,
        StrengthDamageResult: _strength_damage,
    }
)
