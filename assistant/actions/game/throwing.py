"""A throw: how far, how hard, and whether it hits."""

from msgspec.structs import replace

from assistant.actions.game.gaps import Gap
from assistant.actions.game.performer import Performer, by_rule
from assistant.actions.game.playing import resolve
from assistant.model.game_results.feats import ThrowResult
from assistant.model.game_results.rolls import GameResult, SkillTooLow
from assistant.model.requests import Check, Throw
from assistant.model.result import HouseRules
from assistant.rules import throwing
from assistant.rules.dice_source import DiceSource
from assistant.rules.ranges import scale_step
from assistant.rules.refusal import above_zero, at_most
from assistant.rules.rolling import throw
from assistant.rules.success import roll_against


@resolve.register
def _throw(request: Throw, dice: DiceSource, house: HouseRules) -> GameResult:
    above_zero(request.weight, request.distance, request.target_size, request.target_speed or None)
    thrower = Performer(request.body)
    if request.weight is None:
        raise Gap(("weight",))
    weight, basic_lift = request.weight, thrower.basic_lift()
    grip = throwing.grip(weight, basic_lift)
    st, modifier = thrower.st(), throwing.distance_modifier(weight, basic_lift)
    result = ThrowResult(
        request=request,
        check=_check(request),
        st=st,
        weight=weight,
        basic_lift=basic_lift,
        grip=grip,
        modifier=modifier,
        metres=round(st * modifier, 6),
        damage=throwing.thrown_damage(st, weight, basic_lift),
    )
    if not request.played:
        return result
    at_most(request.distance or 0, result.metres, "too_far_to_throw")
    if result.check:
        return _thrown(result, result.check, dice)
    if request.aim or request.distance or request.fragile:
        raise thrower.gap("dx")
    return result


def _check(request: Throw) -> Check | None:
    """DX, at −3 for a specific target, or the Throwing skill where that is better."""
    body = request.body
    situation = request.modifiers + by_rule(
        (
            "range_and_speed" if request.target_speed else "range",
            -scale_step((request.distance or 0) + request.target_speed),
        ),
        ("size", scale_step(request.target_size or 0)),
    )
    aim = by_rule(("aim", 0 if request.aim == "area" else throwing.AIM_PENALTY))
    options = [
        Check(key="throwing", level=body.skill, modifiers=situation),
        Check(key="dx", level=body.dx, modifiers=aim + situation),
    ]
    return max((check for check in options if check.level is not None), key=lambda check: check.effective, default=None)


def _thrown(result: ThrowResult, check: Check, dice: DiceSource) -> GameResult:
    roll = roll_against(check.effective, dice)
    if not roll.faces:
        return SkillTooLow(replace(check, who=result.who))
    dealt = taken = None
    if result.damage and roll.succeeded:
        dealt = throw(result.damage.expression, dice, "crushing_damage")
    if result.damage and result.request.fragile:
        taken = throw(result.damage.expression, dice, "crushing_damage")
    return replace(result, made=(roll,), dealt=dealt, taken=taken)
