"""Replies about swimming."""

from assistant.model.game_results.feats import SwimResult
from assistant.model.text import Text
from assistant.replies.game import feats
from assistant.replies.game.account import Account, account
from assistant.replies.game.checks import rolls_line
from assistant.replies.measures import duration, per_second
from assistant.replies.voice import Voice, joined


@account.register
def _swim(result: SwimResult, voice: Voice) -> Account:
    title = voice.say("Swimming at full speed") if result.request.full_speed else voice.say("Swim")
    headline = joined([title, feats.move_text(result.mobility, voice, True) if result.mobility else []], " · ")
    speed = voice.say("Speed: *{speed}*", speed=per_second(result.speed, voice)) if result.speed else []
    if not result.made:
        remarks = [feats.check_line(result, voice), _cycle(voice), _full_speed(result, voice)]
        verdict = joined([speed, _distance(result, voice)], " · ")
        return Account("🏊", headline, (), verdict, remarks + feats.footnotes(result, voice))
    afloat = [roll for place, roll in enumerate(result.made) if place not in result.fatigue_rolls]
    tiring = [result.made[place] for place in sorted(result.fatigue_rolls)]
    working = [speed, feats.check_line(result, voice), rolls_line(afloat, voice)]
    if not all(roll.succeeded for roll in afloat):
        working.append(voice.say("A failure costs 1 Fatigue Point and a new roll 5 seconds later."))
    working += [_full_speed(result, voice), rolls_line(tiring, voice)]
    slowed = [] if result.spent else feats.slowed_line(result, voice)
    remarks = [feats.fatigue_line(result, voice), slowed, *feats.footnotes(result, voice)]
    return Account("🏊", headline, working, _verdict(result, voice), remarks)


def _cycle(voice: Voice) -> Text:
    return voice.say(
        "Roll Swimming on entering, then every 5 minutes. A failure costs 1 Fatigue Point and a new roll 5 seconds "
        "later; once you recover, the next is after 1 minute."
    )


def _full_speed(result: SwimResult, voice: Voice) -> Text:
    if not result.request.full_speed:
        return []
    if result.endurance is None:
        return voice.say("Each minute, roll the better of HT and Swimming, or lose 1 Fatigue Point.")
    return voice.say(
        "Each minute, a roll against {skill} (the better of HT and Swimming), or 1 Fatigue Point is lost.",
        skill=result.endurance,
    )


def _distance(result: SwimResult, voice: Voice) -> Text:
    return feats.covered(result.course, voice) if result.course and result.speed else []


def _verdict(result: SwimResult, voice: Voice) -> Text:
    time = duration(result.course.seconds if result.course else 0, voice)
    if result.spent:
        return voice.say("🆘 *Drowning* after {time}, with no Fatigue Points left: only a rescue can help.", time=time)
    if not (result.request.seconds or result.request.distance):
        if len(result.made) > 1:
            return voice.say("✅ *Afloat* again. The next roll is in 1 minute.")
        return voice.say("✅ *Afloat*. The next roll is in 5 minutes.")
    if distance := _distance(result, voice):
        return voice.say("✅ The swim is done: {distance}", distance=distance)
    return voice.say("✅ *Afloat* for {time}", time=time)
