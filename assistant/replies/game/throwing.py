"""Replies about throwing."""

from assistant.model.game_results.feats import ThrowResult
from assistant.model.text import Text
from assistant.replies.game import checks, feats
from assistant.replies.game.account import Account, account
from assistant.replies.game.notation import working
from assistant.replies.measures import kilos, metres
from assistant.replies.voice import Voice, joined
from assistant.rules.lifting import SECONDS
from assistant.rules.strength import DAMAGE_TABLE_END


@account.register
def _throw(result: ThrowResult, voice: Voice) -> Account:
    request = result.request
    headline = voice.say(
        "Throwing {weight} · ST {st}, Basic Lift {lift}",
        weight=kilos(result.weight, voice),
        st=result.st,
        lift=kilos(result.basic_lift, voice),
    )
    reach = voice.say(
        "Range: ST {st} × {modifier} = *{distance}*",
        st=result.st,
        modifier=result.modifier,
        distance=metres(result.metres, voice),
    )
    notes = feats.footnotes(result, voice)
    if not result.made:
        to_hit = feats.check_line(result, voice) or voice.say("Roll DX−3 to hit a target, or DX for an area.")
        fragile = voice.say("What is thrown takes the same dice, rolled separately.") if request.fragile else []
        verdict = joined([reach, _within_reach(result, voice)], " · ")
        return Account(
            "🤾", headline, (), verdict, [_handling(result, voice), to_hit, *_damage(result, voice), fragile, *notes]
        )
    if request.distance is None:
        notes.append(voice.say("_No distance was given, so there is no range penalty._"))
    roll = result.made[0]
    lines = [reach, _handling(result, voice), feats.check_line(result, voice), checks.faces_text(roll)]
    return Account("🤾", headline, lines, checks.reasoned_outcome(roll, voice), _damage(result, voice) + notes)


def _within_reach(result: ThrowResult, voice: Voice) -> Text:
    if result.request.distance is None:
        return []
    distance = metres(result.request.distance, voice)
    if result.succeeded:
        return voice.say("✅ {distance} is within reach", distance=distance)
    return voice.say("❌ {distance} is too far", distance=distance)


def _handling(result: ThrowResult, voice: Voice) -> Text:
    one_hand = result.grip == "one_hand"
    throw = (
        voice.say("One hand, with an Attack maneuver.")
        if one_hand
        else voice.say("Two hands, with an Attack maneuver.")
    )
    if result.request.in_hand:
        return throw
    return joined([voice.say("First, {count} Ready maneuvers to pick it up.", count=SECONDS[result.grip]), throw], " ")


def _damage(result: ThrowResult, voice: Voice) -> list[Text]:
    if result.damage is None:
        return [voice.say("The damage table ends at ST {limit}.", limit=DAMAGE_TABLE_END)]
    dice = str(result.damage)
    if not result.made:
        return [voice.say("Crushing damage: *{dice}*", dice=dice)]
    lines = []
    if dealt := result.dealt:
        lines.append(
            voice.say(
                "Crushing damage: {dice} → {roll}", dice=dice, roll=working(dealt.rolls[0], dealt.totals[0], voice)
            )
        )
    if taken := result.taken:
        lines.append(
            voice.say(
                "Damage to what was thrown: {dice} → {roll}",
                dice=dice,
                roll=working(taken.rolls[0], taken.totals[0], voice),
            )
        )
    return lines
