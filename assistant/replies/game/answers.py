"""Replies to small questions with numbers in them."""

from assistant.model.game_results.answers import MultiplyResult, RangeResult, VerdictResult
from assistant.model.text import Span, Text
from assistant.replies.fitting import shortened
from assistant.replies.game.account import Account, account
from assistant.replies.game.checks import reasoned_outcome
from assistant.replies.game.success import comparison
from assistant.replies.measures import metres, per_second
from assistant.replies.voice import Voice, joined, signed
from assistant.rules.success import Outcome, Roll, may_roll, possible_rolls

_FACTORS_ROOM = 300


@account.register
def _verdict(result: VerdictResult, voice: Voice) -> Account:
    roll = result.roll
    headline = voice.say("A roll of {total} against effective skill {skill}", total=roll.total, skill=roll.effective)
    remarks = [_criticals(roll, voice) if result.request.about == "critical" else comparison(roll, voice)]
    if not may_roll(roll.effective):
        remarks.append(voice.say("Below 3, only a defense may be rolled."))
    answer = []
    if result.request.about == "critical":
        critical = roll.outcome.startswith("critical")
        answer = voice.say("*Yes*, it is critical.") if critical else voice.say("*No*, it is not critical.")
    return Account("📖", headline, (answer,), reasoned_outcome(roll, voice), remarks)


def _criticals(roll: Roll, voice: Voice) -> Text:
    def totals(outcome: Outcome) -> list[int]:
        return [each.total for each, _ in possible_rolls(roll.effective, True) if each.outcome == outcome]

    return voice.say(
        "At {skill}, critical successes go up to {best} and critical failures start at {worst}.",
        skill=roll.effective,
        best=max(totals("critical_success")),
        worst=min(totals("critical_failure")),
    )


@account.register
def _range(result: RangeResult, voice: Voice) -> Account:
    request = result.request
    distance, modifier = metres(request.distance or 0, voice), _modifier(result.range_modifier)
    lines = []
    if request.speed:
        speed = per_second(request.speed, voice)
        lines.append(
            voice.say(
                "Distance {distance} plus speed {speed}: {modifier}", distance=distance, speed=speed, modifier=modifier
            )
        )
    elif request.distance is not None:
        lines.append(voice.say("Distance {distance}: {modifier}", distance=distance, modifier=modifier))
    if request.size:
        lines.append(
            voice.say(
                "Size {size}: {modifier}", size=metres(request.size, voice), modifier=_modifier(result.size_modifier)
            )
        )
    verdict = voice.say(
        "Modifier to the roll: *{modifier}*", modifier=_modifier(result.range_modifier + result.size_modifier)
    )
    return Account("🎯", joined(lines, " · "), (), verdict)


def _modifier(value: int) -> str:
    return signed(value) if value else "0"


@account.register
def _multiply(result: MultiplyResult, voice: Voice) -> Account:
    factors, amount = result.request.factors, result.request.amount
    listed = shortened(voice.listing([f"×{factor}" for factor in factors]), _FACTORS_ROOM)
    headline = [Span(f"{listed} → "), Span(f"×{result.factor}", "bold")]
    rule: Text = []
    if len(factors) > 1:
        terms = shortened(" + ".join(str(factor - bool(place)) for place, factor in enumerate(factors)), _FACTORS_ROOM)
        rule = voice.say(
            "Each multiplier after the first adds its value minus 1: {terms} = {factor}.",
            terms=terms,
            factor=result.factor,
        )
    if amount is None or result.total is None:
        return Account("✖️", headline, (rule,))
    product = [Span(f"{voice.number(amount)} × {result.factor} = "), Span(voice.number(result.total), "bold")]
    return Account("✖️", headline, (rule,), product)
