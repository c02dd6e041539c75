"""Replies about climbing and falling."""

from assistant.features.feats.travel_replies import check_line, covered, fatigue_line, footnotes
from assistant.features.feats.values import ClimbResult, FallResult
from assistant.model.text import Span, Text
from assistant.replies.checks import rolls_line
from assistant.replies.explanation import Report
from assistant.replies.measures import duration, metres, per_second
from assistant.replies.notation import working
from assistant.replies.writer import Wording, Writer, joined, later, signed
from assistant.rules.climbing import DESCENTS, RUNG_METRES, SURFACES, rolls_needed
from assistant.rules.falling import Impact
from assistant.rules.terms import Surface

_TITLES: dict[Surface, str] = {
    "ladder_up": later("Up a ladder"),
    "ladder_down": later("Down a ladder"),
    "tree": later("Climbing a tree"),
    "mountain": later("Climbing a mountain"),
    "stone_wall": later("Climbing a stone wall"),
    "building": later("Climbing a modern building"),
    "rope_up": later("Up a rope"),
    "rope_down": later("Down a rope"),
    "rope_down_gear": later("Down a rope, with gear"),
}


def _climb(result: ClimbResult, writer: Writer) -> Report:
    request = result.request
    title = writer.say(_TITLES[request.surface]) if request.surface else writer.say("Climb")
    height = [Span(metres(request.height, writer))] if request.height else []
    headline = joined([title, height, writer.say("at combat speed") if request.combat_speed else []], " · ")
    remarks = [fatigue_line(result, writer), *footnotes(result, writer)]
    if request.surface is None:
        remarks.append(writer.say("_No surface was named: I took a mountain, which has no modifier._"))
    if not result.made:
        lines = [_rolls_ahead(result, writer), check_line(result, writer)]
        verdict = joined([_progress(result, writer), _speed(result, writer)], " · ")
        return Report("🧗", headline, (), verdict, lines + remarks)
    lines = [_pace(result, writer), check_line(result, writer), rolls_line(result.made, writer)]
    if result.drop is not None:
        return Report("🧗", headline, lines, _fall_verdict(result, writer), _aftermath(result, writer) + remarks)
    if result.plan is None:
        return Report(
            "🧗", headline, lines, writer.say("✅ The climb is under way. The next roll is in 5 minutes."), remarks
        )
    return Report(
        "🧗",
        headline,
        lines,
        writer.say("✅ The climb is done: {distance}", distance=_progress(result, writer)),
        remarks,
    )


def _fall(result: FallResult, writer: Writer) -> Report:
    headline = writer.say("A fall of {height}", height=metres(result.impact.height, writer))
    how, damage = _impact(result.impact, writer)
    return Report("🤕", headline, (how,), damage, footnotes(result, writer))


def _speed(result: ClimbResult, writer: Writer) -> Text:
    speed = result.speed or 0
    if SURFACES[result.surface].modifier is None:
        rungs = round(speed / RUNG_METRES)
        return writer.plural("{count} rung a second, of 30 cm", "{count} rungs a second, of 30 cm each", rungs)
    return writer.say("{distance} a minute", distance=metres(speed * 60, writer))


def _pace(result: ClimbResult, writer: Writer) -> Text:
    if result.plan is None or result.drop is None:
        return writer.say("Speed: *{speed}*", speed=_speed(result, writer))
    return writer.say(
        "At {speed}, it would take {time}.", speed=_speed(result, writer), time=duration(result.plan.seconds, writer)
    )


def _progress(result: ClimbResult, writer: Writer) -> Text:
    return covered(result.plan, writer) if result.plan else []


def _rolls_ahead(result: ClimbResult, writer: Writer) -> Text:
    modifier = SURFACES[result.surface].modifier
    if modifier is None:
        return writer.say("A ladder needs no roll.")
    if result.plan is None:
        rolls = writer.say("Roll Climbing at the start, then every 5 minutes.")
    else:
        rolls = writer.plural(
            "{count} Climbing roll, at the start.",
            "{count} Climbing rolls: at the start, then every 5 minutes.",
            rolls_needed(result.plan.seconds),
        )
    surface = (
        writer.say("This surface gives {modifier}.", modifier=signed(modifier)) if modifier and not result.check else []
    )
    cost = writer.say("Each roll costs 1 Fatigue Point.") if result.request.combat_speed else []
    return joined([rolls, surface, cost], " ")


def _fall_verdict(result: ClimbResult, writer: Writer) -> Text:
    if not result.drop:
        if result.surface in DESCENTS:
            return writer.say("❌ *A fall*, right at the start.")
        return writer.say("❌ *A fall*, right at the start: no height was gained, so there is no damage.")
    height, rope = metres(result.drop, writer), result.request.rope_length
    if result.impact:
        return writer.say("❌ *A fall* from {height}.", height=height)
    if rope is None:
        return writer.say("🪢 *A fall* from {height}, but the rope holds.", height=height)
    return writer.say(
        "🪢 *A fall* from {height}, but the rope stops it after {rope}.", height=height, rope=metres(rope, writer)
    )


def _aftermath(result: ClimbResult, writer: Writer) -> list[Text]:
    if result.impact is None:
        return [] if result.drop else [writer.say("If the GM sets a height for it: `I fall from 3 m`")]
    rope = []
    if result.request.roped or result.request.rope_length:
        if result.made[-1].outcome == "critical_failure":
            rope = writer.say("On a critical failure the rope does not hold.")
        else:
            rope = writer.say("The rope is too long to stop it.")
    return [rope, *_impact(result.impact, writer)]


def _impact(impact: Impact, writer: Writer) -> tuple[Text, Text]:
    how = writer.say(
        "Impact at {speed}; dice: {hp} Hit Points × {number} / 100",
        speed=per_second(impact.speed, writer),
        number=impact.speed,
        hp=impact.hp,
    )
    if impact.throws is None:
        return how, writer.say("Crushing damage: *{dice}*", dice=str(impact.damage))
    rolled = working(impact.throws.rolls[0], impact.injury, writer, 300)
    return how, writer.say("Crushing damage: {dice} → {roll}", dice=str(impact.damage), roll=rolled)


WORDING = Wording(reports={ClimbResult: _climb, FallResult: _fall})
