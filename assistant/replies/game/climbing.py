"""Replies about climbing and falling."""

from assistant.model.game_results.feats import ClimbResult, FallResult
from assistant.model.text import Span, Text
from assistant.replies.game import feats
from assistant.replies.game.account import Account, account
from assistant.replies.game.checks import rolls_line
from assistant.replies.game.notation import working
from assistant.replies.measures import duration, metres, per_second
from assistant.replies.voice import Voice, joined, later, signed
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


@account.register
def _climb(result: ClimbResult, voice: Voice) -> Account:
    request = result.request
    title = voice.say(_TITLES[request.surface]) if request.surface else voice.say("Climb")
    height = [Span(metres(request.height, voice))] if request.height else []
    headline = joined([title, height, voice.say("at combat speed") if request.combat_speed else []], " · ")
    remarks = [feats.fatigue_line(result, voice), *feats.footnotes(result, voice)]
    if request.surface is None:
        remarks.append(voice.say("_No surface was named: I took a mountain, which has no modifier._"))
    if not result.made:
        lines = [_rolls_ahead(result, voice), feats.check_line(result, voice)]
        verdict = joined([_progress(result, voice), _speed(result, voice)], " · ")
        return Account("🧗", headline, (), verdict, lines + remarks)
    lines = [_pace(result, voice), feats.check_line(result, voice), rolls_line(result.made, voice)]
    if result.drop is not None:
        return Account("🧗", headline, lines, _fall_verdict(result, voice), _aftermath(result, voice) + remarks)
    if result.plan is None:
        return Account(
            "🧗", headline, lines, voice.say("✅ The climb is under way. The next roll is in 5 minutes."), remarks
        )
    return Account(
        "🧗", headline, lines, voice.say("✅ The climb is done: {distance}", distance=_progress(result, voice)), remarks
    )


@account.register
def _fall(result: FallResult, voice: Voice) -> Account:
    headline = voice.say("A fall of {height}", height=metres(result.impact.height, voice))
    how, damage = _impact(result.impact, voice)
    return Account("🤕", headline, (how,), damage, feats.footnotes(result, voice))


def _speed(result: ClimbResult, voice: Voice) -> Text:
    speed = result.speed or 0
    if SURFACES[result.surface].modifier is None:
        rungs = round(speed / RUNG_METRES)
        return voice.plural("{count} rung a second, of 30 cm", "{count} rungs a second, of 30 cm each", rungs)
    return voice.say("{distance} a minute", distance=metres(speed * 60, voice))


def _pace(result: ClimbResult, voice: Voice) -> Text:
    if result.plan is None or result.drop is None:
        return voice.say("Speed: *{speed}*", speed=_speed(result, voice))
    return voice.say(
        "At {speed}, it would take {time}.", speed=_speed(result, voice), time=duration(result.plan.seconds, voice)
    )


def _progress(result: ClimbResult, voice: Voice) -> Text:
    return feats.covered(result.plan, voice) if result.plan else []


def _rolls_ahead(result: ClimbResult, voice: Voice) -> Text:
    modifier = SURFACES[result.surface].modifier
    if modifier is None:
        return voice.say("A ladder needs no roll.")
    if result.plan is None:
        rolls = voice.say("Roll Climbing at the start, then every 5 minutes.")
    else:
        rolls = voice.plural(
            "{count} Climbing roll, at the start.",
            "{count} Climbing rolls: at the start, then every 5 minutes.",
            rolls_needed(result.plan.seconds),
        )
    surface = (
        voice.say("This surface gives {modifier}.", modifier=signed(modifier)) if modifier and not result.check else []
    )
    cost = voice.say("Each roll costs 1 Fatigue Point.") if result.request.combat_speed else []
    return joined([rolls, surface, cost], " ")


def _fall_verdict(result: ClimbResult, voice: Voice) -> Text:
    if not result.drop:
        if result.surface in DESCENTS:
            return voice.say("❌ *A fall*, right at the start.")
        return voice.say("❌ *A fall*, right at the start: no height was gained, so there is no damage.")
    height, rope = metres(result.drop, voice), result.request.rope_length
    if result.impact:
        return voice.say("❌ *A fall* from {height}.", height=height)
    if rope is None:
        return voice.say("🪢 *A fall* from {height}, but the rope holds.", height=height)
    return voice.say(
        "🪢 *A fall* from {height}, but the rope stops it after {rope}.", height=height, rope=metres(rope, voice)
    )


def _aftermath(result: ClimbResult, voice: Voice) -> list[Text]:
    if result.impact is None:
        return [] if result.drop else [voice.say("If the GM sets a height for it: `I fall from 3 m`")]
    rope = []
    if result.request.roped or result.request.rope_length:
        if result.made[-1].outcome == "critical_failure":
            rope = voice.say("On a critical failure the rope does not hold.")
        else:
            rope = voice.say("The rope is too long to stop it.")
    return [rope, *_impact(result.impact, voice)]


def _impact(impact: Impact, voice: Voice) -> tuple[Text, Text]:
    how = voice.say(
        "Impact at {speed}; dice: {hp} Hit Points × {number} / 100",
        speed=per_second(impact.speed, voice),
        number=impact.speed,
        hp=impact.hp,
    )
    if impact.throws is None:
        return how, voice.say("Crushing damage: *{dice}*", dice=str(impact.damage))
    rolled = working(impact.throws.rolls[0], impact.injury, voice, 300)
    return how, voice.say("Crushing damage: {dice} → {roll}", dice=str(impact.damage), roll=rolled)
