"""Replies about hiking."""

from assistant.model.game_results.feats import HikeResult
from assistant.model.text import Span, Text
from assistant.replies.game import feats
from assistant.replies.game.account import Account, account
from assistant.replies.game.checks import rolls_line
from assistant.replies.measures import kilometres
from assistant.replies.voice import Voice, joined, later
from assistant.rules.hiking import TERRAIN_FACTORS, days_needed
from assistant.rules.terms import Terrain

_TITLES: dict[Terrain, str] = {
    "very_bad": later("Hiking over very bad terrain · {move}"),
    "bad": later("Hiking over bad terrain · {move}"),
    "average": later("Hiking over average terrain · {move}"),
    "good": later("Hiking over good terrain · {move}"),
}


@account.register
def _hike(result: HikeResult, voice: Voice) -> Account:
    request = result.request
    headline = voice.say(_TITLES[request.terrain or "average"], move=feats.move_text(result.mobility, voice))
    group = []
    if request.group:
        group = voice.say(
            "One roll for the group of {count}, against its average Hiking, under a leader with Leadership 12 or more.",
            count=len(request.group),
        )
    notes = feats.footnotes(result, voice)
    if request.bad_weather and request.weather is None:
        notes.append(voice.say("_Bad weather cuts this further, by a factor that the GM sets._"))
    if not result.made:
        ahead = [] if request.succeeded else [_better(result, voice), group, feats.check_line(result, voice)]
        verdict = joined(
            [voice.say("*{distance}* a day", distance=kilometres(result.km, voice)), _journey(result, voice)], " · "
        )
        return Account("🥾", headline, (_formula(result, voice),), verdict, ahead + notes)
    lines = [_formula(result, voice), group, feats.check_line(result, voice), rolls_line(result.made, voice)]
    if any(roll.succeeded for roll in result.made):
        lines.append(voice.say("A success adds 20% to the day's distance."))
    covered = min(result.total_km, request.distance / 1000) if request.distance else result.total_km
    return Account("🥾", headline, lines, _in_days(covered, len(result.days), voice), notes)


def _formula(result: HikeResult, voice: Voice) -> Text:
    request = result.request
    terrain = TERRAIN_FACTORS[request.terrain or "average"]
    factors = [
        voice.say("10 × Move {move}", move=result.mobility.move),
        voice.say("{factor} (terrain)", factor=terrain) if terrain != 1 else [],
        voice.say("{factor} (weather)", factor=request.weather) if request.weather else [],
        voice.say("{factor} (successful roll)", factor=1.2) if request.succeeded else [],
    ]
    distance = kilometres(result.better_km if request.succeeded else result.plain_km, voice)
    return [*joined(factors, " × "), Span(f" = {distance}")]


def _better(result: HikeResult, voice: Voice) -> Text:
    return voice.say("With a successful Hiking roll: {distance} a day.", distance=kilometres(result.better_km, voice))


def _journey(result: HikeResult, voice: Voice) -> Text:
    request = result.request
    if request.days and request.days > 1:
        return _in_days(result.total_km, request.days, voice)
    if request.distance:
        return _in_days(request.distance / 1000, days_needed(request.distance, result.km), voice)
    return []


def _in_days(km: float, days: int, voice: Voice) -> Text:
    return voice.say("*{distance}* in *{time}*", distance=kilometres(km, voice), time=voice.unit(days, "duration-day"))
