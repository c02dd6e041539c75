"""Replies about odds and small sums."""

from assistant.features.checks.replies import comparison, d20_heading
from assistant.features.contests.replies import contest_title, side_texts
from assistant.features.dice.replies import dice_heading
from assistant.features.odds.values import (
    ContestOdds,
    D20Odds,
    DiceOdds,
    MultiplyResult,
    RangeResult,
    SuccessOdds,
    VerdictResult,
)
from assistant.model.text import Span, Text
from assistant.replies.checks import check_heading, reasoned_outcome
from assistant.replies.explanation import Report
from assistant.replies.fitting import shortened
from assistant.replies.measures import metres, per_second
from assistant.replies.writer import Wording, Writer, joined, later, signed
from assistant.rules.histogram import Row
from assistant.rules.success import ALL_WAYS, Outcome, Roll, may_roll, possible_rolls

_BAR = 12
_CHANCE_OF: dict[Outcome, str] = {
    "success": later("Chance of success: *{chance}*"),
    "failure": later("Chance of failure: *{chance}*"),
    "critical_success": later("Chance of a critical success: *{chance}*"),
    "critical_failure": later("Chance of a critical failure: *{chance}*"),
}
_CHANCE_ON_A_D20: dict[Outcome, str] = _CHANCE_OF | {
    "critical_success": later("Chance of a natural 20: *{chance}*"),
    "critical_failure": later("Chance of a natural 1: *{chance}*"),
}
_BY_THE_WAY: dict[Outcome, str] = {
    "success": later("Success: {chance}"),
    "critical_success": later("Critical success: {chance}"),
    "critical_failure": later("Critical failure: {chance}"),
}
_FACTORS_ROOM = 300


def _success_odds(result: SuccessOdds, writer: Writer) -> Report:
    check = result.check
    verdict = writer.say(_CHANCE_OF[result.focus], chance=writer.percent(result.probability))
    if not may_roll(check.effective, check.is_defense):
        too_low = writer.say("No roll: effective skill must be at least 3, except for a defense.")
        return Report("📊", check_heading(check, writer), (), verdict, (too_low,))
    ways = writer.say("({ways} in {all})", ways=round(result.probability * ALL_WAYS), all=ALL_WAYS)
    others = [
        writer.say(sentence, chance=writer.percent(getattr(result.chances, outcome)))
        for outcome, sentence in _BY_THE_WAY.items()
        if outcome != result.focus
    ]
    return Report("📊", check_heading(check, writer), (), joined([verdict, ways], " "), others)


def _d20_odds(result: D20Odds, writer: Writer) -> Report:
    verdict = writer.say(_CHANCE_ON_A_D20[result.focus], chance=writer.percent(result.probability))
    least = result.least_natural
    needs = writer.say("It takes {face} or more on the die.", face=least) if least and least > 1 else []
    return Report("📊", d20_heading(result.request, writer), (), verdict, (needs,))


def _contest_odds(result: ContestOdds, writer: Writer) -> Report:
    lines = [
        writer.say("{side} · wins *{chance}*", side=side, chance=writer.percent(chance))
        for side, chance in zip(side_texts(result.request, writer), result.wins, strict=True)
    ]
    chance = writer.percent(result.no_winner)
    if result.request.kind == "quick":
        lines.append(writer.say("Tie: {chance}", chance=chance))
    elif result.no_winner >= 0.001:
        lines.append(writer.say("Stalemate: {chance}", chance=chance))
    return Report("📊", contest_title(result.request, writer), (), joined(lines))


def _dice_odds(result: DiceOdds, writer: Writer) -> Report:
    spread = _spread(result, writer)
    chart = _chart(result.rows, writer) if len(result.rows) > 1 else []
    each = writer.say("These are the odds of each single roll.") if result.request.repeat > 1 else []
    heading = dice_heading(result.request, writer)
    if result.probability is None:
        return Report("📊", heading, (), spread, (each, chart))
    sentence = _CHANCE_OF["failure" if result.focus == "failure" else "success"]
    return Report(
        "📊", heading, (), writer.say(sentence, chance=writer.percent(result.probability)), (each, spread, chart)
    )


def _spread(result: DiceOdds, writer: Writer) -> Text:
    if result.lowest is None or result.highest is None:
        return writer.say("Average *{mean}*; exploding dice have no limit", mean=result.mean)
    return writer.say(
        "Average *{mean}*, from {lowest} to {highest}", mean=result.mean, lowest=result.lowest, highest=result.highest
    )


def _chart(rows: tuple[Row, ...], writer: Writer) -> Text:
    labels = [_row_label(row, writer) for row in rows]
    margin, tallest = max(map(len, labels)), max(row.chance for row in rows)
    lines = [
        f"{label:>{margin}} {writer.percent(min(row.chance, 1)):>6} {'█' * round(_BAR * row.chance / tallest)}".rstrip()
        for label, row in zip(labels, rows, strict=True)
    ]
    return [Span("\n".join(lines), "block")]


def _row_label(row: Row, writer: Writer) -> str:
    if row.lowest is None or row.highest is None:
        return f"≤{writer.number(row.highest or 0)}" if row.lowest is None else f"≥{writer.number(row.lowest)}"
    return "…".join(dict.fromkeys(writer.number(end) for end in (row.lowest, row.highest)))


def _verdict(result: VerdictResult, writer: Writer) -> Report:
    roll = result.roll
    headline = writer.say("A roll of {total} against effective skill {skill}", total=roll.total, skill=roll.effective)
    remarks = [_criticals(roll, writer) if result.request.about == "critical" else comparison(roll, writer)]
    if not may_roll(roll.effective):
        remarks.append(writer.say("Below 3, only a defense may be rolled."))
    answer = []
    if result.request.about == "critical":
        critical = roll.outcome.startswith("critical")
        answer = writer.say("*Yes*, it is critical.") if critical else writer.say("*No*, it is not critical.")
    return Report("📖", headline, (answer,), reasoned_outcome(roll, writer), remarks)


def _criticals(roll: Roll, writer: Writer) -> Text:
    def totals(outcome: Outcome) -> list[int]:
        return [each.total for each, _ in possible_rolls(roll.effective, True) if each.outcome == outcome]

    return writer.say(
        "At {skill}, critical successes go up to {best} and critical failures start at {worst}.",
        skill=roll.effective,
        best=max(totals("critical_success")),
        worst=min(totals("critical_failure")),
    )


def _range(result: RangeResult, writer: Writer) -> Report:
    request = result.request
    distance, modifier = metres(request.distance or 0, writer), _modifier(result.range_modifier)
    lines = []
    if request.speed:
        speed = per_second(request.speed, writer)
        lines.append(
            writer.say(
                "Distance {distance} plus speed {speed}: {modifier}", distance=distance, speed=speed, modifier=modifier
            )
        )
    elif request.distance is not None:
        lines.append(writer.say("Distance {distance}: {modifier}", distance=distance, modifier=modifier))
    if request.size:
        lines.append(
            writer.say(
                "Size {size}: {modifier}", size=metres(request.size, writer), modifier=_modifier(result.size_modifier)
            )
        )
    verdict = writer.say(
        "Modifier to the roll: *{modifier}*", modifier=_modifier(result.range_modifier + result.size_modifier)
    )
    return Report("🎯", joined(lines, " · "), (), verdict)


def _modifier(value: int) -> str:
    return signed(value) if value else "0"


def _multiply(result: MultiplyResult, writer: Writer) -> Report:
    factors, amount = result.request.factors, result.request.amount
    listed = shortened(writer.listing([f"×{factor}" for factor in factors]), _FACTORS_ROOM)
    headline = [Span(f"{listed} → "), Span(f"×{result.factor}", "bold")]
    rule: Text = []
    if len(factors) > 1:
        terms = shortened(" + ".join(str(factor - bool(place)) for place, factor in enumerate(factors)), _FACTORS_ROOM)
        rule = writer.say(
            "Each multiplier after the first adds its value minus 1: {terms} = {factor}.",
            terms=terms,
            factor=result.factor,
        )
    if amount is None or result.total is None:
        return Report("✖️", headline, (rule,))
    product = [Span(f"{writer.number(amount)} × {result.factor} = "), Span(writer.number(result.total), "bold")]
    return Report("✖️", headline, (rule,), product)


WORDING = Wording(
    reports={
        SuccessOdds: _success_odds,
        D20Odds: _d20_odds,
        ContestOdds: _contest_odds,
        DiceOdds: _dice_odds,
        VerdictResult: _verdict,
        RangeResult: _range,
        MultiplyResult: _multiply,
    }
)
