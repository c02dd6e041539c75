"""Replies to repeated attempts."""

from assistant.model.game_results.contests import AttemptsResult
from assistant.model.text import Text
from assistant.replies.game import checks
from assistant.replies.game.account import Account, account
from assistant.replies.game.contests import game_time
from assistant.replies.voice import Voice, signed


@account.register
def _attempts(result: AttemptsResult, voice: Voice) -> Account:
    request, made = result.request, result.made
    check = checks.check_heading(result.check, voice)
    if request.tries is None:
        headline = voice.say("{check} · until it succeeds", check=check)
    else:
        headline = voice.plural(
            "{check} · {count} attempt", "{check} · up to {count} attempts", request.tries, check=check
        )
    working = [checks.rolls_line(made, voice)]
    if len(made) > 1:
        if request.penalty:
            penalty = signed(-abs(request.penalty))
            working.append(
                voice.say(
                    "{penalty} for each failure: the last roll was against {skill}.",
                    penalty=penalty,
                    skill=made[-1].effective,
                )
            )
        working.append(voice.say("Last roll: {roll}", roll=checks.roll_line(made[-1], voice)))
    remarks = [
        voice.say("Fatigue Points lost: *{lost}*", lost=result.fp_lost) if result.fp_lost else [],
        voice.say("Hit Points lost: *{lost}*", lost=result.hp_lost) if result.hp_lost else [],
        game_time(request.seconds_each * len(made), voice) if request.seconds_each else [],
    ]
    return Account("🔁", headline, working, _verdict(result, voice), remarks)


def _verdict(result: AttemptsResult, voice: Voice) -> Text:
    count = len(result.made)
    if result.succeeded:
        return voice.say("*Done* at attempt {count}.", count=count)
    if result.made[-1].outcome == "critical_failure":
        return voice.say("*Not done*: a critical failure ends it at attempt {count}.", count=count)
    if count < result.allowed:
        return voice.say("*Not done*: after attempt {count} effective skill is below 3.", count=count)
    return voice.plural("*Not done* in {count} attempt.", "*Not done* in {count} attempts.", count)
