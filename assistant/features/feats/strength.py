"""Feats that are mostly figures: jumps, lifts, throws, falls, loads and damage from ST."""

from msgspec.structs import replace

from assistant.features.feats.performer import Performer, by_rule
from assistant.features.feats.values import (
    Encumbrance,
    EncumbranceResult,
    Fall,
    FallResult,
    Jump,
    JumpResult,
    Lift,
    LiftResult,
    StrengthDamage,
    StrengthDamageResult,
    Throw,
    ThrowResult,
)
from assistant.model.requests import Check, net
from assistant.model.result import HouseRules
from assistant.model.rolls import GameResult, SkillTooLow
from assistant.play.gaps import Gap
from assistant.play.several import Resolver
from assistant.rules import jumping, limits, throwing
from assistant.rules.dice_source import DiceSource
from assistant.rules.encumbrance import encumbrance_level
from assistant.rules.expression import Sum, terms_of
from assistant.rules.falling import fall
from assistant.rules.lifting import most_weight
from assistant.rules.ranges import scale_step
from assistant.rules.refusal import Disallowed, above_zero, at_most
from assistant.rules.rolling import throw
from assistant.rules.strength import DAMAGE_TABLE_END, strength_damage
from assistant.rules.success import roll_against


def _jump(request: Jump, dice: DiceSource, house: HouseRules) -> GameResult:
    above_zero(request.run_up or None, request.gap)
    move, kind = Performer(request.body).basic_move(), request.kind
    cm = jumping.best_jump(kind, move) if request.run_up is None else jumping.jump(kind, move, request.run_up)
    return JumpResult(request=request, basic_move=move, cm=cm)


def _lift(request: Lift, dice: DiceSource, house: HouseRules) -> GameResult:
    above_zero(request.weight, request.seconds)
    at_most(1 + len(request.helpers), limits.LIFTERS, "too_many_lifters")
    lifter = Performer(request.body)
    helpers = [Performer(body, ("helpers", index)) for index, body in enumerate(request.helpers)]
    lifts = tuple(each.basic_lift() for each in (lifter, *helpers))
    kg = most_weight(sum(lifts), request.way or "two_hands", request.run_up)
    weight = request.weight or 0
    tiring = request.way == "back" and weight <= kg and encumbrance_level(weight, sum(lifts)) is None
    carried = 0
    if tiring and request.played and request.seconds:
        carried = min(int(request.seconds), max(lifter.stamina().fp, 1))
        lifter.note_fatigue(carried)
    return LiftResult(
        request=request, assumed=tuple(lifter.assumed), basic_lifts=lifts, kg=kg, tiring=tiring, carried=carried
    )


def _fall(request: Fall, dice: DiceSource, house: HouseRules) -> GameResult:
    if request.height is None:
        raise Gap(("height",))
    above_zero(request.height)
    faller = Performer(request.body)
    impact = fall(request.height, faller.hit_points(), dice if request.played else None)
    return FallResult(request=request, assumed=tuple(faller.assumed), impact=impact)


def _encumbrance(request: Encumbrance, dice: DiceSource, house: HouseRules) -> GameResult:
    carrier, body = Performer(request.body), request.body
    above_zero(body.load or None)
    if body.encumbrance is not None:
        result = EncumbranceResult(request=request, basic_lift=None, level=carrier.encumbrance(), mobility=None)
    else:
        basic_lift = carrier.basic_lift()
        level = None if body.load is None else encumbrance_level(body.load, basic_lift)
        result = EncumbranceResult(request=request, basic_lift=basic_lift, level=level, mobility=None)
    if result.level is not None and carrier.knows_move():
        return replace(result, mobility=carrier.on_the_ground())
    return result


def _strength_damage(request: StrengthDamage, dice: DiceSource, house: HouseRules) -> GameResult:
    st, adds = Performer(request.body).st(), net(request.modifiers)
    thrust, swing = strength_damage(st, "thrust"), strength_damage(st, "swing")
    if thrust is None or swing is None:
        raise Disallowed("damage_table_ends", DAMAGE_TABLE_END, st)
    result = StrengthDamageResult(request=request, st=st, thrust=thrust.plus(adds), swing=swing.plus(adds))
    if request.played and request.kind:
        damage = result.thrust if request.kind == "thrust" else result.swing
        extra = terms_of(request.extra_dice) if request.extra_dice else ()
        rolled = Sum((*terms_of(damage.expression), *extra)) if extra else damage.expression
        return replace(result, throws=throw(rolled, dice, "damage"))
    return result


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


ROLLS: dict[type, Resolver] = {
    Jump: _jump,
    Lift: _lift,
    Fall: _fall,
    Encumbrance: _encumbrance,
    StrengthDamage: _strength_damage,
    Throw: _throw,
}
