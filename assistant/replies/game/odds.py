"""Replies about odds."""

from assistant.model.game_results.answers import ContestOdds, D20Odds, DiceOdds, SuccessOdds
from assistant.model.text import Span, Text
from assistant.replies.game.account import Account, account
from assistant.replies.game.checks import check_heading
from assistant.replies.game.contests import contest_title, side_texts
from assistant.replies.game.d20 import d20_heading
from assistant.replies.game.dice import dice_heading
from assistant.replies.voice import Voice, joined, later
from assistant.rules.histogram import Row
from assistant.rules.success import ALL_WAYS, Outcome, may_roll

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


@account.register
def _success_odds(result: SuccessOdds, voice: Voice) -> Account:
    check = result.check
    verdict = voice.say(_CHANCE_OF[result.focus], chance=voice.percent(result.probability))
    if not may_roll(check.effective, check.is_defense):
        too_low = voice.say("No roll: effective skill must be at least 3, except for a defense.")
        return Account("📊", check_heading(check, voice), (), verdict, (too_low,))
    ways = voice.say("({ways} in {all})", ways=round(result.probability * ALL_WAYS), all=ALL_WAYS)
    others = [
        voice.say(sentence, chance=voice.percent(getattr(result.chances, outcome)))
        for outcome, sentence in _BY_THE_WAY.items()
        if outcome != result.focus
    ]
    return Account("📊", check_heading(check, voice), (), joined([verdict, ways], " "), others)


@account.register
def _d20_odds(result: D20Odds, voice: Voice) -> Account:
    verdict = voice.say(_CHANCE_ON_A_D20[result.focus], chance=voice.percent(result.probability))
    least = result.least_natural
    needs = voice.say("It takes {face} or more on the die.", face=least) if least and least > 1 else []
    return Account("📊", d20_heading(result.request, voice), (), verdict, (needs,))


@account.register
def _contest_odds(result: ContestOdds, voice: Voice) -> Account:
    lines = [
        voice.say("{side} · wins *{chance}*", side=side, chance=voice.percent(chance))
        for side, chance in zip(side_texts(result.request, voice), result.wins, strict=True)
    ]
    chance = voice.percent(result.no_winner)
    if result.request.kind == "quick":
        lines.append(voice.say("Tie: {chance}", chance=chance))
    elif result.no_winner >= 0.001:
        lines.append(voice.say("Stalemate: {chance}", chance=chance))
    return Account("📊", contest_title(result.request, voice), (), joined(lines))


@account.register
def _dice_odds(result: DiceOdds, voice: Voice) -> Account:
    spread = _spread(result, voice)
    chart = _chart(result.rows, voice) if len(result.rows) > 1 else []
    each = voice.say("These are the odds of each single roll.") if result.request.repeat > 1 else []
    heading = dice_heading(result.request, voice)
    if result.probability is None:
        return Account("📊", heading, (), spread, (each, chart))
    sentence = _CHANCE_OF["failure" if result.focus == "failure" else "success"]
    return Account(
        "📊", heading, (), voice.say(sentence, chance=voice.percent(result.probability)), (each, spread, chart)
    )


def _spread(result: DiceOdds, voice: Voice) -> Text:
    if result.lowest is None or result.highest is None:
        return voice.say("Average *{mean}*; exploding dice have no limit", mean=result.mean)
    return voice.say(
        "Average *{mean}*, from {lowest} to {highest}", mean=result.mean, lowest=result.lowest, highest=result.highest
    )


def _chart(rows: tuple[Row, ...], voice: Voice) -> Text:
    labels = [_row_label(row, voice) for row in rows]
    margin, tallest = max(map(len, labels)), max(row.chance for row in rows)
    lines = [
        f"{label:>{margin}} {voice.percent(min(row.chance, 1)):>6} {'█' * round(_BAR * row.chance / tallest)}".rstrip()
        for label, row in zip(labels, rows, strict=True)
    ]
    return [Span("\n".join(lines), "block")]


def _row_label(row: Row, voice: Voice) -> str:
    if row.lowest is None or row.highest is None:
        return f"≤{voice.number(row.highest or 0)}" if row.lowest is None else f"≥{voice.number(row.lowest)}"
    return "…".join(dict.fromkeys(voice.number(end) for end in (row.lowest, row.highest)))
