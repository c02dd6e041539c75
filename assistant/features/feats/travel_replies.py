"""Replies about running, swimming and hiking, and the lines that all feats share."""

from assistant.features.feats.values import (
    Assumption,
    FeatResult,
    HikeResult,
    LastingResult,
    Mobility,
    RunResult,
    SwimResult,
)
from assistant.model.text import Span, Text, plain_text
from assistant.replies import checks
from assistant.replies.checks import rolls_line
from assistant.replies.explanation import Report
from assistant.replies.measures import duration, kilometres, metres, per_second
from assistant.replies.writer import Wording, Writer, joined, later
from assistant.rules.exertion import Exertion
from assistant.rules.hiking import TERRAIN_FACTORS, days_needed
from assistant.rules.terms import Pace, Terrain

_ASSUMPTIONS: dict[Assumption, str] = {
    "fp_from_ht": later("_I took Fatigue Points to be equal to HT._"),
    "average_fp": later("_I took 10 Fatigue Points: give HT or FP to change that._"),
    "average_hp": later("_I took 10 Hit Points: give ST or HP to change that._"),
    "average_move": later("_I took Basic Move 5: give yours to change that._"),
}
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
_TERRAINS: dict[Terrain, str] = {
    "very_bad": later("Hiking over very bad terrain · {move}"),
    "bad": later("Hiking over bad terrain · {move}"),
    "average": later("Hiking over average terrain · {move}"),
    "good": later("Hiking over good terrain · {move}"),
}


def footnotes(result: FeatResult, writer: Writer) -> list[Text]:
    """The circumstances named, what was assumed, and any modifiers that had no roll to apply to."""
    notes = [checks.notes_text(result.request), *(writer.say(_ASSUMPTIONS[each]) for each in result.assumed)]
    if result.request.modifiers and result.check is None:
        unused = plain_text(checks.modifiers_text(result.request.modifiers, writer))
        notes.append(
            writer.say("_Not applied, since nothing is rolled against a skill: {modifiers}_", modifiers=unused)
        )
    return notes


def check_line(result: FeatResult, writer: Writer) -> Text:
    return checks.check_with_chance(result.check, writer) if result.check else []


def move_text(mobility: Mobility, writer: Writer, in_water: bool = False) -> Text:
    causes = [
        writer.term("in water") if in_water else "",
        plain_text(writer.say("encumbrance {level}", level=mobility.encumbrance)) if mobility.encumbrance else "",
        writer.term("wounds") if mobility.wounded else "",
        writer.term("fatigue") if mobility.exhausted else "",
    ]
    if not any(causes):
        return writer.say("Move {move}", move=mobility.move)
    listed = ", ".join(filter(None, causes))
    return writer.say("Move {basic} → {move} ({causes})", basic=mobility.basic, move=mobility.move, causes=listed)


def covered(course: Exertion, writer: Writer) -> Text:
    distance, time = metres(course.metres, writer), duration(course.seconds, writer)
    return writer.say("*{distance}* in *{time}*", distance=distance, time=time)


def fatigue_line(result: LastingResult, writer: Writer) -> Text:
    if not result.fp_lost:
        return []
    return writer.say(
        "Fatigue Points lost: *{lost}* (now {left} of {most})",
        lost=result.fp_lost,
        left=result.stamina.fp - result.fp_lost,
        most=result.stamina.max_fp,
    )


def slowed_line(result: LastingResult, writer: Writer) -> Text:
    if result.course is None or result.course.slowed_at is None:
        return []
    time = duration(result.course.slowed_at, writer)
    return writer.say("After {time}, Fatigue Points are down to a third: Move is halved.", time=time)


def _run(result: RunResult, writer: Writer) -> Report:
    headline = writer.say(_TITLES[result.pace], move=move_text(result.mobility, writer))
    speed = writer.say(_SPEEDS[result.pace], speed=per_second(result.speed or 0, writer))
    remarks = [fatigue_line(result, writer), slowed_line(result, writer)]
    if result.no_sprint:
        remarks.append(writer.say("_House rule: no sprint, so all running is at plain Move._"))
    if result.made and result.request.body.skill is not None:
        remarks.append(writer.say("_These rolls are against HT, not Running._"))
    remarks += footnotes(result, writer)
    too_short = result.course is not None and result.course.seconds < (result.interval or 0)
    check = [] if too_short else check_line(result, writer)
    rolls = [_cadence(result, writer), check, rolls_line(result.made, writer)]
    if result.course is None:
        return Report("🏃", headline, (), speed, rolls + remarks)
    if result.spent:
        reached = {"distance": metres(result.course.metres, writer), "time": duration(result.course.seconds, writer)}
        verdict = writer.say("🥵 *Out of Fatigue Points* after {time}: the run ends at {distance}.", **reached)
    else:
        verdict = covered(result.course, writer)
    return Report("🏃", headline, [speed, *rolls], verdict, remarks)


def _cadence(result: RunResult, writer: Writer) -> Text:
    if result.interval is None:
        return writer.say("Only sprinting and paced running call for HT rolls.") if result.request.played else []
    interval = writer.unit(result.interval, "duration-second")
    if result.course is None or result.made:
        return writer.say("One HT roll every {interval}; a failure costs 1 Fatigue Point.", interval=interval)
    if count := int(result.course.seconds // result.interval):
        return writer.plural(
            "{count} HT roll, after {interval}; a failure costs 1 Fatigue Point.",
            "{count} HT rolls, one every {interval}; a failure costs 1 Fatigue Point.",
            count,
            interval=interval,
        )
    return writer.say("No HT roll: the first comes after {interval}.", interval=interval)


def _swim(result: SwimResult, writer: Writer) -> Report:
    title = writer.say("Swimming at full speed") if result.request.full_speed else writer.say("Swim")
    headline = joined([title, move_text(result.mobility, writer, True) if result.mobility else []], " · ")
    speed = writer.say("Speed: *{speed}*", speed=per_second(result.speed, writer)) if result.speed else []
    if not result.made:
        remarks = [check_line(result, writer), _cycle(writer), _full_speed(result, writer)]
        verdict = joined([speed, _distance(result, writer)], " · ")
        return Report("🏊", headline, (), verdict, remarks + footnotes(result, writer))
    afloat = [roll for place, roll in enumerate(result.made) if place not in result.fatigue_rolls]
    tiring = [result.made[place] for place in sorted(result.fatigue_rolls)]
    working = [speed, check_line(result, writer), rolls_line(afloat, writer)]
    if not all(roll.succeeded for roll in afloat):
        working.append(writer.say("A failure costs 1 Fatigue Point and a new roll 5 seconds later."))
    working += [_full_speed(result, writer), rolls_line(tiring, writer)]
    slowed = [] if result.spent else slowed_line(result, writer)
    remarks = [fatigue_line(result, writer), slowed, *footnotes(result, writer)]
    return Report("🏊", headline, working, _verdict(result, writer), remarks)


def _cycle(writer: Writer) -> Text:
    return writer.say(
        "Roll Swimming on entering, then every 5 minutes. A failure costs 1 Fatigue Point and a new roll 5 seconds "
        "later; once you recover, the next is after 1 minute."
    )


def _full_speed(result: SwimResult, writer: Writer) -> Text:
    if not result.request.full_speed:
        return []
    if result.endurance is None:
        return writer.say("Each minute, roll the better of HT and Swimming, or lose 1 Fatigue Point.")
    return writer.say(
        "Each minute, a roll against {skill} (the better of HT and Swimming), or 1 Fatigue Point is lost.",
        skill=result.endurance,
    )


def _distance(result: SwimResult, writer: Writer) -> Text:
    return covered(result.course, writer) if result.course and result.speed else []


def _verdict(result: SwimResult, writer: Writer) -> Text:
    time = duration(result.course.seconds if result.course else 0, writer)
    if result.spent:
        return writer.say("🆘 *Drowning* after {time}, with no Fatigue Points left: only a rescue can help.", time=time)
    if not (result.request.seconds or result.request.distance):
        if len(result.made) > 1:
            return writer.say("✅ *Afloat* again. The next roll is in 1 minute.")
        return writer.say("✅ *Afloat*. The next roll is in 5 minutes.")
    if distance := _distance(result, writer):
        return writer.say("✅ The swim is done: {distance}", distance=distance)
    return writer.say("✅ *Afloat* for {time}", time=time)


def _hike(result: HikeResult, writer: Writer) -> Report:
    request = result.request
    headline = writer.say(_TERRAINS[request.terrain or "average"], move=move_text(result.mobility, writer))
    group = []
    if request.group:
        group = writer.say(
            "One roll for the group of {count}, against its average Hiking, under a leader with Leadership 12 or more.",
            count=len(request.group),
        )
    notes = footnotes(result, writer)
    if request.bad_weather and request.weather is None:
        notes.append(writer.say("_Bad weather cuts this further, by a factor that the GM sets._"))
    if not result.made:
        ahead = [] if request.succeeded else [_better(result, writer), group, check_line(result, writer)]
        verdict = joined(
            [writer.say("*{distance}* a day", distance=kilometres(result.km, writer)), _journey(result, writer)], " · "
        )
        return Report("🥾", headline, (_formula(result, writer),), verdict, ahead + notes)
    lines = [_formula(result, writer), group, check_line(result, writer), rolls_line(result.made, writer)]
    if any(roll.succeeded for roll in result.made):
        lines.append(writer.say("A success adds 20% to the day's distance."))
    covered = min(result.total_km, request.distance / 1000) if request.distance else result.total_km
    return Report("🥾", headline, lines, _in_days(covered, len(result.days), writer), notes)


def _formula(result: HikeResult, writer: Writer) -> Text:
    request = result.request
    terrain = TERRAIN_FACTORS[request.terrain or "average"]
    factors = [
        writer.say("10 × Move {move}", move=result.mobility.move),
        writer.say("{factor} (terrain)", factor=terrain) if terrain != 1 else [],
        writer.say("{factor} (weather)", factor=request.weather) if request.weather else [],
        writer.say("{factor} (successful roll)", factor=1.2) if request.succeeded else [],
    ]
    distance = kilometres(result.better_km if request.succeeded else result.plain_km, writer)
    return [*joined(factors, " × "), Span(f" = {distance}")]


def _better(result: HikeResult, writer: Writer) -> Text:
    return writer.say("With a successful Hiking roll: {distance} a day.", distance=kilometres(result.better_km, writer))


def _journey(result: HikeResult, writer: Writer) -> Text:
    request = result.request
    if request.days and request.days > 1:
        return _in_days(result.total_km, request.days, writer)
    if request.distance:
        return _in_days(request.distance / 1000, days_needed(request.distance, result.km), writer)
    return []


def _in_days(km: float, days: int, writer: Writer) -> Text:
    return writer.say(
        "*{distance}* in *{time}*", distance=kilometres(km, writer), time=writer.unit(days, "duration-day")
    )


WORDING = Wording(reports={RunResult: _run, SwimResult: _swim, HikeResult: _hike})
