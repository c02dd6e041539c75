"""Replies about running."""

from assistant.model.game_results.feats import RunResult
from assistant.model.text import Text
from assistant.replies.game import feats
from assistant.replies.game.account import Account, account
from assistant.replies.game.checks import rolls_line
from assistant.replies.measures import duration, metres, per_second
from assistant.replies.voice import Voice, later
from assistant.rules.terms import Pace

_TITLES: dict[Pace, str] = {
    "plain": later("Running · {move}"),
    "sprint": later("Sprint · {move}"),
    "paced": later("Paced running · {move}"),
}
_SPEEDS: dict[Pace, str] = {
    "plain": later("Speed: *{speed}*"),
    "sprint": later("Speed: *{speed}*, Move + 20%, after the first second"),
    "paced": later("Speed: *{speed}*, half the sprinting speed"),
}


@account.register
def _run(result: RunResult, voice: Voice) -> Account:
    headline = voice.say(_TITLES[result.pace], move=feats.move_text(result.mobility, voice))
    speed = voice.say(_SPEEDS[result.pace], speed=per_second(result.speed or 0, voice))
    remarks = [feats.fatigue_line(result, voice), feats.slowed_line(result, voice)]
    if result.no_sprint:
        remarks.append(voice.say("_House rule: no sprint, so all running is at plain Move._"))
    if result.made and result.request.body.skill is not None:
        remarks.append(voice.say("_These rolls are against HT, not Running._"))
    remarks += feats.footnotes(result, voice)
    too_short = result.course is not None and result.course.seconds < (result.interval or 0)
    check = [] if too_short else feats.check_line(result, voice)
    rolls = [_cadence(result, voice), check, rolls_line(result.made, voice)]
    if result.course is None:
        return Account("🏃", headline, (), speed, rolls + remarks)
    if result.spent:
        covered = {"distance": metres(result.course.metres, voice), "time": duration(result.course.seconds, voice)}
        verdict = voice.say("🥵 *Out of Fatigue Points* after {time}: the run ends at {distance}.", **covered)
    else:
        verdict = feats.covered(result.course, voice)
    return Account("🏃", headline, [speed, *rolls], verdict, remarks)


def _cadence(result: RunResult, voice: Voice) -> Text:
    if result.interval is None:
        return voice.say("Only sprinting and paced running call for HT rolls.") if result.request.played else []
    interval = voice.unit(result.interval, "duration-second")
    if result.course is None or result.made:
        return voice.say("One HT roll every {interval}; a failure costs 1 Fatigue Point.", interval=interval)
    if count := int(result.course.seconds // result.interval):
        return voice.plural(
            "{count} HT roll, after {interval}; a failure costs 1 Fatigue Point.",
            "{count} HT rolls, one every {interval}; a failure costs 1 Fatigue Point.",
            count,
            interval=interval,
        )
    return voice.say("No HT roll: the first comes after {interval}.", interval=interval)
