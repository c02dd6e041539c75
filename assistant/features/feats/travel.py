"""Feats that go on for a while, with rolls along the way: running, swimming, climbing and hiking."""

from msgspec.structs import replace

from assistant.features.feats.performer import Performer, by_rule
from assistant.features.feats.values import Climb, ClimbResult, Hike, HikeResult, Run, RunResult, Swim, SwimResult
from assistant.model.requests import Check
from assistant.model.result import HouseRules
from assistant.model.rolls import GameResult, SkillTooLow
from assistant.play.gaps import Gap
from assistant.play.several import Resolver
from assistant.rules import climbing, limits, running, swimming
from assistant.rules.dice_source import DiceSource
from assistant.rules.exertion import Effort, Exertion
from assistant.rules.falling import fall
from assistant.rules.hiking import LEAST_LEADERSHIP, daily_km, days_needed, group_skill
from assistant.rules.refusal import Disallowed, above_zero, at_most
from assistant.rules.success import Roll, may_roll, roll_against

_AVERAGE_MOVE = 5


def _run(request: Run, dice: DiceSource, house: HouseRules) -> GameResult:
    above_zero(request.seconds, request.distance)
    runner = Performer(request.body)
    mobility, move, ht = runner.on_the_ground(), runner.rested_move(runner.ground_move()), request.body.ht
    pace = "plain" if house.no_sprint else request.pace
    interval = running.roll_interval(pace, house.no_sprint)
    check = Check(key="ht", level=ht, modifiers=request.modifiers) if interval and ht is not None else None
    course = None
    if request.seconds or request.distance:
        course = running.run_untiring(_effort(runner, request.seconds, request.distance), move, pace)
    if request.played and course and interval and course.seconds >= interval:
        at_most(course.seconds, limits.FEAT_SECONDS, "too_long")
        if check is None:
            raise runner.gap("ht")
        effort = _effort(runner, request.seconds, request.distance)
        course = running.run(effort, move, pace, interval, check.effective, dice)
        runner.note_fatigue(course.fp_lost)
    return RunResult(
        request=request,
        check=check,
        made=course.rolls if course else (),
        assumed=tuple(runner.assumed),
        speed=running.running_speed(mobility.move, pace),
        course=course,
        stamina=runner.stamina(),
        mobility=mobility,
        pace=pace,
        interval=interval,
        no_sprint=house.no_sprint,
    )


def _swim(request: Swim, dice: DiceSource, house: HouseRules) -> GameResult:
    above_zero(request.seconds, request.distance)
    swimmer, body = Performer(request.body), request.body
    entry = by_rule(("deliberate", swimming.DELIBERATE_BONUS if request.deliberate else 0))
    check = swimmer.skill("swimming", request.modifiers + entry)
    if check is None and request.played:
        raise swimmer.gap("skill", "swimming")
    basic_move = swimmer.basic_move() if swimmer.knows_move() or check is None else _AVERAGE_MOVE
    if request.distance and not swimmer.knows_move():
        swimmer.assumed.append("average_move")
    move = swimming.water_move(basic_move)
    mobility = swimmer.mobility(basic_move, move)
    speed_is_known = swimmer.knows_move() or request.distance is not None
    course = _plan(swimmer, request.seconds, request.distance, mobility.move)
    endurance = max(body.ht or 0, body.skill or 0) if request.full_speed and check else None
    fatigue_rolls: set[int] = set()
    if request.played and check:
        if not may_roll(check.effective):
            return SkillTooLow(replace(check, who=body.who))
        effort = _rolled_effort(swimmer, course, request.seconds, request.distance)
        course, fatigue_rolls = swimming.swim(effort, swimmer.rested_move(move), check.effective, endurance, dice)
        swimmer.note_fatigue(course.fp_lost)
    return SwimResult(
        request=request,
        check=check,
        made=course.rolls if course else (),
        assumed=tuple(swimmer.assumed),
        speed=mobility.move if speed_is_known else None,
        course=course,
        stamina=swimmer.stamina(),
        mobility=mobility if speed_is_known else None,
        endurance=endurance,
        fatigue_rolls=frozenset(fatigue_rolls),
    )


def _climb(request: Climb, dice: DiceSource, house: HouseRules) -> GameResult:
    above_zero(request.height, request.seconds, request.rope_length)
    climber = Performer(request.body)
    surface = request.surface or "mountain"
    speed = climbing.climbing_speed(surface, request.combat_speed)
    plan = _plan(climber, request.seconds, request.height, speed)
    result = ClimbResult(
        request=request, speed=speed, course=plan, stamina=climber.stamina(), surface=surface, plan=plan
    )
    modifier = climbing.SURFACES[surface].modifier
    if modifier is None:
        return result
    check = climber.skill("climbing", request.modifiers + by_rule(("surface", modifier)))
    if not request.played:
        return replace(result, check=check)
    if check is None:
        raise climber.gap("skill", "climbing")
    if not may_roll(check.effective):
        return SkillTooLow(replace(check, who=request.body.who))
    effort = _rolled_effort(climber, plan, request.seconds, request.height)
    course = climbing.climb(effort, speed, check.effective, request.combat_speed, dice)
    climber.note_fatigue(course.fp_lost)
    result = replace(result, check=check, course=course, made=course.rolls)
    if not course.rolls[-1].succeeded:
        result = _fallen(result, course, climber, dice)
    return replace(result, assumed=tuple(climber.assumed))


def _fallen(result: ClimbResult, course: Exertion, climber: Performer, dice: DiceSource) -> ClimbResult:
    request = result.request
    drop = course.metres
    if result.surface in climbing.DESCENTS and result.plan:
        drop = round((request.height or result.plan.metres) - course.metres, 6)
    roped = request.roped or request.rope_length is not None
    held = roped and climbing.rope_holds(drop, request.rope_length, course.rolls[-1].outcome == "critical_failure")
    return replace(result, drop=drop, impact=fall(drop, climber.hit_points(), dice) if drop and not held else None)


def _effort(performer: Performer, seconds: float | None, metres: float | None) -> Effort:
    return Effort(seconds, metres, performer.stamina(), performer.exhausted())


def _plan(performer: Performer, seconds: float | None, metres: float | None, speed: float) -> Exertion | None:
    """The feat as it goes when no roll fails."""
    if seconds is None and metres is None:
        return None
    effort = _effort(performer, seconds, metres)
    effort.advance(speed)
    return effort.outcome()


def _rolled_effort(performer: Performer, plan: Exertion | None, seconds: float | None, metres: float | None) -> Effort:
    """With no time or distance, only the start is played."""
    if plan is None:
        return _effort(performer, 0, None)
    at_most(plan.seconds, limits.FEAT_SECONDS, "too_long")
    return _effort(performer, seconds, metres)


def _hike(request: Hike, dice: DiceSource, house: HouseRules) -> GameResult:
    if house.no_hiking:
        raise Disallowed("no_hiking")
    above_zero(request.days, request.distance, request.weather)
    hiker = Performer(request.body)
    check = _group_check(request) if request.group else hiker.skill("hiking", request.modifiers)
    mobility = hiker.on_the_ground()
    plain, better = (
        daily_km(mobility.move, request.terrain or "average", request.weather or 1, succeeded)
        for succeeded in (False, True)
    )
    above_zero(plain)
    result = HikeResult(request=request, check=check, mobility=mobility, plain_km=plain, better_km=better)
    if request.played and check and request.succeeded is None:
        return _marched(result, check, dice)
    return result


def _group_check(request: Hike) -> Check:
    if request.leadership is None and request.played and request.succeeded is None:
        raise Gap(("leadership",))
    if request.leadership is not None and request.leadership < LEAST_LEADERSHIP:
        raise Disallowed("weak_leader", LEAST_LEADERSHIP, request.leadership)
    return Check(key="hiking", level=group_skill(request.group), modifiers=request.modifiers)


def _marched(result: HikeResult, check: Check, dice: DiceSource) -> HikeResult:
    """One roll a day, until the days are over or the distance is covered."""
    distance = result.request.distance
    most_days = result.request.days or (days_needed(distance, result.plain_km) if distance else 1)
    at_most(most_days, limits.HIKE_DAYS, "too_many_days")
    rolls: list[Roll] = []
    days: list[float] = []
    while len(days) < most_days and not (distance and days and days_needed(distance, sum(days)) == 1):
        rolls.append(roll_against(check.effective, dice))
        days.append(result.better_km if rolls[-1].succeeded else result.plain_km)
    return replace(result, made=tuple(rolls), days=tuple(days))


ROLLS: dict[type, Resolver] = {Run: _run, Swim: _swim, Climb: _climb, Hike: _hike}
