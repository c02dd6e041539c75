"""A march, of one day or several."""

from msgspec.structs import replace

from assistant.actions.game.gaps import Gap
from assistant.actions.game.performer import Performer
from assistant.actions.game.playing import resolve
from assistant.model.game_results.feats import HikeResult
from assistant.model.game_results.rolls import GameResult
from assistant.model.requests import Check, Hike
from assistant.model.result import HouseRules
from assistant.rules import limits
from assistant.rules.dice_source import DiceSource
from assistant.rules.hiking import LEAST_LEADERSHIP, daily_km, days_needed, group_skill
from assistant.rules.refusal import Refusal, above_zero, at_most
from assistant.rules.success import Roll, roll_against


@resolve.register
def _hike(request: Hike, dice: DiceSource, house: HouseRules) -> GameResult:
    if house.no_hiking:
        raise Refusal("no_hiking")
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
        raise Refusal("weak_leader", LEAST_LEADERSHIP, request.leadership)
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
