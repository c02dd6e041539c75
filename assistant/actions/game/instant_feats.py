"""Feats that are a matter of figures: jumps, lifts, falls, loads and damage from ST."""

from msgspec.structs import replace

from assistant.actions.game.gaps import Gap
from assistant.actions.game.performer import Performer
from assistant.actions.game.playing import resolve
from assistant.model.game_results.feats import (
    EncumbranceResult,
    FallResult,
    JumpResult,
    LiftResult,
    StrengthDamageResult,
)
from assistant.model.game_results.rolls import GameResult
from assistant.model.requests import Encumbrance, Fall, Jump, Lift, StrengthDamage, net
from assistant.model.result import HouseRules
from assistant.rules import jumping, limits
from assistant.rules.dice_source import DiceSource
from assistant.rules.encumbrance import encumbrance_level
from assistant.rules.falling import fall
from assistant.rules.lifting import most_weight
from assistant.rules.refusal import Refusal, above_zero, at_most
from assistant.rules.rolling import throw
from assistant.rules.strength import DAMAGE_TABLE_END, strength_damage


@resolve.register
def _jump(request: Jump, dice: DiceSource, house: HouseRules) -> GameResult:
    above_zero(request.run_up or None, request.gap)
    move, kind = Performer(request.body).basic_move(), request.kind
    cm = jumping.best_jump(kind, move) if request.run_up is None else jumping.jump(kind, move, request.run_up)
    return JumpResult(request=request, basic_move=move, cm=cm)


@resolve.register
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


@resolve.register
def _fall(request: Fall, dice: DiceSource, house: HouseRules) -> GameResult:
    if request.height is None:
        raise Gap(("height",))
    above_zero(request.height)
    faller = Performer(request.body)
    impact = fall(request.height, faller.hit_points(), dice if request.played else None)
    return FallResult(request=request, assumed=tuple(faller.assumed), impact=impact)


@resolve.register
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


@resolve.register
def _strength_damage(request: StrengthDamage, dice: DiceSource, house: HouseRules) -> GameResult:
    st, adds = Performer(request.body).st(), net(request.modifiers)
    thrust, swing = strength_damage(st, "thrust"), strength_damage(st, "swing")
    if thrust is None or swing is None:
        raise Refusal("damage_table_ends", DAMAGE_TABLE_END, st)
    result = StrengthDamageResult(request=request, st=st, thrust=thrust.plus(adds), swing=swing.plus(adds))
    if request.played and request.kind:
        damage = result.thrust if request.kind == "thrust" else result.swing
        return replace(result, throws=throw(damage.expression, dice, "damage"))
    return result
