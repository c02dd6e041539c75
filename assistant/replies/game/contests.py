"""Replies to quick and regular contests."""

from assistant.model.game_results.contests import ContestResult, QuickContestResult, RegularContestResult
from assistant.model.requests import Check, Contest
from assistant.model.text import Span, Text, plain_text
from assistant.replies.explanation import Explanation, explain
from assistant.replies.fitting import clipped, clipped_name
from assistant.replies.game import checks
from assistant.replies.game.account import Account, account
from assistant.replies.game.names import shown_name
from assistant.replies.measures import duration
from assistant.replies.voice import Voice, joined
from assistant.rules.contests import Round

_SIDES_ROOM = 1500
_LISTED_ROLLS = 12


def contest_title(contest: Contest, voice: Voice) -> Text:
    return voice.say("Quick Contest") if contest.kind == "quick" else voice.say("Regular Contest")


def side_texts(contest: Contest, voice: Voice) -> list[Text]:
    room = _SIDES_ROOM // len(contest.sides)
    numbered = _needs_numbers(contest, voice)
    texts = []
    for number, side in enumerate(contest.sides, 1):
        opening = (f"{number}) " if numbered else "") + (f"{clipped_name(side.who)}: " if side.who else "")
        texts.append(clipped([Span(opening), *checks.check_text(side, voice, room // 2)], room))
    return texts


def _label(side: Check, voice: Voice) -> str:
    return clipped_name(side.who) or f"{shown_name(side.name, side.key, voice)} {voice.number(side.level or 0)}"


def _needs_numbers(contest: Contest, voice: Voice) -> bool:
    """Sides are numbered when their names do not tell them apart."""
    unnamed = not all(side.who or side.name or side.key for side in contest.sides)
    return unnamed or len({_label(side, voice) for side in contest.sides}) < len(contest.sides)


def _winner_name(contest: Contest, winner: int, voice: Voice) -> str:
    labels = [_label(side, voice) for side in contest.sides]
    side = contest.sides[winner]
    if labels.count(labels[winner]) > 1 or not (side.who or side.name or side.key):
        return plain_text(voice.say("side {number}", number=winner + 1))
    return labels[winner]


@explain.register
def _contest(result: ContestResult, voice: Voice, speaker: str) -> Explanation:
    """Between named sides, it is no more the roll of whoever spoke last than of the others."""
    return Explanation(account(result, voice).text("" if all(side.who for side in result.request.sides) else speaker))


@account.register
def _quick(result: QuickContestResult, voice: Voice) -> Account:
    contest, rolls = result.request, result.rounds[0]
    pairs = zip(side_texts(contest, voice), rolls, strict=True)
    lines = [line for side, roll in pairs for line in (side, [Span("   "), *checks.roll_line(roll, voice)])]
    return Account("⚔️", contest_title(contest, voice), lines, _quick_verdict(result, voice), (_why(result, voice),))


def _quick_verdict(result: QuickContestResult, voice: Voice) -> Text:
    if result.winner is None:
        return voice.say("🤝 *Tie*: nobody wins.")
    winner = _winner_name(result.request, result.winner, voice)
    return voice.say("🏆 Winner: *{winner}*, margin of victory {margin}", winner=winner, margin=result.standing.margin)


def _why(result: QuickContestResult, voice: Voice) -> Text:
    if result.winner is None:
        return voice.say("The best result is shared.") if len(result.request.sides) > 2 else []
    first, second = (result.rounds[0][side] for side in result.standing.order[:2])
    margins = {"first": first.margin, "second": second.margin}
    if second.succeeded:
        why = voice.say("Success against success: the margin is {first} − {second}.", **margins)
    elif first.succeeded:
        why = voice.say("Success against failure: the margin is {first} + {second}.", **margins)
    else:
        why = voice.say(
            "Failure against failure: the lesser one wins, and the margin is {second} − {first}.", **margins
        )
    runner_up = voice.say("It is counted over the runner-up.") if len(result.request.sides) > 2 else []
    overruled = second.outcome == "critical_success" or first.outcome == "critical_failure"
    return joined([why, runner_up, voice.say("Criticals do not decide a contest.") if overruled else []], " ")


@account.register
def _regular(result: RegularContestResult, voice: Voice) -> Account:
    contest, rounds = result.request, result.rounds
    shown = rounds if len(rounds) * len(contest.sides) <= _LISTED_ROLLS else rounds[-2:]
    skipped = len(rounds) - len(shown)
    lines = side_texts(contest, voice)
    if skipped:
        lines.append(
            voice.plural("{count} round with no winner, then:", "{count} rounds with no winner, then:", skipped)
        )
    lines += [_round_line(number, rolls, voice) for number, rolls in enumerate(shown, skipped + 1)]
    remarks = []
    if not all(roll.faces for roll in rounds[0]):
        remarks.append(voice.say("A side below 3 fails without rolling."))
    if result.seconds:
        remarks.append(game_time(result.seconds, voice))
    return Account("⚔️", contest_title(contest, voice), lines, _regular_verdict(result, voice), remarks)


def game_time(seconds: float, voice: Voice) -> Text:
    return voice.say("⏱ Game time: {time}", time=duration(seconds, voice))


def _round_line(number: int, rolls: Round, voice: Voice) -> Text:
    return voice.say("Round {number}: {rolls}", number=number, rolls=" · ".join(map(checks.mark, rolls)))


def _regular_verdict(result: RegularContestResult, voice: Voice) -> Text:
    if result.winner is None:
        return voice.plural(
            "🤝 *Stalemate* after {count} round: nobody wins.",
            "🤝 *Stalemate* after {count} rounds: nobody wins.",
            len(result.rounds),
        )
    winner = _winner_name(result.request, result.winner, voice)
    return voice.say(
        "🏆 Winner: *{winner}*, the only one to succeed in round {round}", winner=winner, round=len(result.rounds)
    )
