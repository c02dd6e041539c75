"""Replies to quick and regular contests."""

from assistant.features.contests.values import (
    Contest,
    ContestResult,
    OpposedResult,
    QuickContestResult,
    RegularContestResult,
    RivalsOffered,
)
from assistant.model.messages import Button
from assistant.model.requests import Check
from assistant.model.text import Span, Text, plain_text
from assistant.replies import checks
from assistant.replies.explanation import Explanation, Report, pressable
from assistant.replies.fitting import clipped, clipped_name
from assistant.replies.measures import game_time
from assistant.replies.names import shown_name
from assistant.replies.writer import Wording, Writer, joined
from assistant.rules.contests import Round

_SIDES_ROOM = 1500
_LISTED_ROLLS = 12


def contest_title(contest: Contest, writer: Writer) -> Text:
    return writer.say("Quick Contest") if contest.kind == "quick" else writer.say("Regular Contest")


def side_texts(contest: Contest, writer: Writer) -> list[Text]:
    room = _SIDES_ROOM // len(contest.sides)
    numbered = _needs_numbers(contest, writer)
    texts = []
    for number, side in enumerate(contest.sides, 1):
        opening = (f"{number}) " if numbered else "") + (f"{clipped_name(side.who)}: " if side.who else "")
        is_concealed = number - 1 in contest.concealed
        terms = (
            [Span(shown_name(side.name, side.key, writer))]
            if is_concealed
            else checks.check_text(side, writer, room // 2)
        )
        texts.append(clipped([Span(opening), *terms], room))
    return texts


def _label(side: Check, writer: Writer) -> str:
    return clipped_name(side.who) or f"{shown_name(side.name, side.key, writer)} {writer.number(side.level or 0)}"


def _needs_numbers(contest: Contest, writer: Writer) -> bool:
    """Sides are numbered when their names do not tell them apart."""
    unnamed = not all(side.who or side.name or side.key for side in contest.sides)
    return unnamed or len({_label(side, writer) for side in contest.sides}) < len(contest.sides)


def _winner_name(contest: Contest, winner: int, writer: Writer) -> str:
    labels = [_label(side, writer) for side in contest.sides]
    side = contest.sides[winner]
    if labels.count(labels[winner]) > 1 or not (side.who or side.name or side.key):
        return plain_text(writer.say("side {number}", number=winner + 1))
    return labels[winner]


def _contest(result: ContestResult, writer: Writer, speaker: str) -> Explanation:
    """Between named sides, it is no more the roll of whoever spoke last than of the others."""
    return Explanation(writer.report(result).text("" if all(side.who for side in result.request.sides) else speaker))


def _quick(result: QuickContestResult, writer: Writer) -> Report:
    contest, rolls = result.request, result.rounds[0]
    lines = []
    for at, (side, roll) in enumerate(zip(side_texts(contest, writer), rolls, strict=True)):
        dice = checks.faces_text(roll, writer) if at in contest.concealed else checks.roll_line(roll, writer)
        lines += [side, [Span("   "), *dice]]
    remarks = () if contest.concealed else (_why(result, writer),)
    return Report("⚔️", contest_title(contest, writer), lines, _quick_verdict(result, writer), remarks)


def _quick_verdict(result: QuickContestResult, writer: Writer) -> Text:
    if result.winner is None:
        return writer.say("🤝 *Tie*: nobody wins.")
    winner = _winner_name(result.request, result.winner, writer)
    if result.request.concealed:  # The margin would give the level away.
        return writer.say("🏆 Winner: *{winner}*", winner=winner)
    return writer.say("🏆 Winner: *{winner}*, margin of victory {margin}", winner=winner, margin=result.standing.margin)


def _why(result: QuickContestResult, writer: Writer) -> Text:
    if result.winner is None:
        return writer.say("The best result is shared.") if len(result.request.sides) > 2 else []
    first, second = (result.rounds[0][side] for side in result.standing.order[:2])
    margins = {"first": first.margin, "second": second.margin}
    if second.succeeded:
        why = writer.say("Success against success: the margin is {first} − {second}.", **margins)
    elif first.succeeded:
        why = writer.say("Success against failure: the margin is {first} + {second}.", **margins)
    else:
        why = writer.say(
            "Failure against failure: the lesser one wins, and the margin is {second} − {first}.", **margins
        )
    runner_up = writer.say("It is counted over the runner-up.") if len(result.request.sides) > 2 else []
    overruled = second.outcome == "critical_success" or first.outcome == "critical_failure"
    return joined([why, runner_up, writer.say("Criticals do not decide a contest.") if overruled else []], " ")


def _regular(result: RegularContestResult, writer: Writer) -> Report:
    contest, rounds = result.request, result.rounds
    shown = rounds if len(rounds) * len(contest.sides) <= _LISTED_ROLLS else rounds[-2:]
    skipped = len(rounds) - len(shown)
    lines = side_texts(contest, writer)
    if skipped:
        lines.append(
            writer.plural("{count} round with no winner, then:", "{count} rounds with no winner, then:", skipped)
        )
    lines += [_round_line(number, rolls, writer) for number, rolls in enumerate(shown, skipped + 1)]
    remarks = []
    if not all(roll.faces for roll in rounds[0]):
        remarks.append(writer.say("A side below 3 fails without rolling."))
    if result.seconds:
        remarks.append(game_time(result.seconds, writer))
    return Report("⚔️", contest_title(contest, writer), lines, _regular_verdict(result, writer), remarks)


def _round_line(number: int, rolls: Round, writer: Writer) -> Text:
    return writer.say("Round {number}: {rolls}", number=number, rolls=" · ".join(map(checks.mark, rolls)))


def _regular_verdict(result: RegularContestResult, writer: Writer) -> Text:
    if result.winner is None:
        return writer.plural(
            "🤝 *Stalemate* after {count} round: nobody wins.",
            "🤝 *Stalemate* after {count} rounds: nobody wins.",
            len(result.rounds),
        )
    winner = _winner_name(result.request, result.winner, writer)
    return writer.say(
        "🏆 Winner: *{winner}*, the only one to succeed in round {round}", winner=winner, round=len(result.rounds)
    )


def _opposed(result: OpposedResult, writer: Writer) -> Report:
    lines = [[Span(f"{clipped_name(each.who)} · "), *writer.summary(each)] for each in result.rolled]
    if result.winner is None:
        verdict = writer.say("🤝 *Tie*: nobody wins.")
    else:
        verdict = writer.say("🏆 Winner: *{winner}*", winner=result.rolled[result.winner].who)
    return Report("⚔️", writer.say("Opposed check"), lines, verdict)


def _rivals(result: RivalsOffered, writer: Writer, speaker: str) -> Explanation:
    def typed(side: Check, who: str) -> str:
        figures = [str(side.level)] * (side.level is not None) + [f"{each.value:+}" for each in side.modifiers]
        return " ".join([who, shown_name(side.name, side.key, writer), *figures])

    opening = f"contest {typed(result.mine, result.mine.who)} vs" if result.mine else "roll"
    buttons = pressable(
        Button(f"🎲 {clipped_name(rival)}", writer.command(f"{opening} {typed(result.theirs, rival)}"))
        for rival in result.rivals
    )
    text = writer.say("It is an opposed roll: the GM can tap the opponent to roll from their sheet.")
    return Explanation(text if buttons else [], buttons, is_urgent=True)


WORDING = Wording(
    replies={ContestResult: _contest, RivalsOffered: _rivals},
    reports={OpposedResult: _opposed, QuickContestResult: _quick, RegularContestResult: _regular},
)
