"""The damage of a blow that got through."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from assistant.features.combat.arms import divisor_of
from assistant.features.combat.fighters import fight_at, first_due, playable
from assistant.features.combat.results import DamageResult, Objected
from assistant.features.combat.values import Damage
from assistant.features.feats.values import StrengthDamage
from assistant.features.pools.actions import tell, wound
from assistant.language.skills import mixed
from assistant.model.names import fold
from assistant.model.notices import Lacking
from assistant.model.requests import DiceRoll, Request, net
from assistant.model.result import HouseRules, Path, Result
from assistant.model.rolls import GameResult
from assistant.model.table_state import Character
from assistant.play.completion import Completion
from assistant.play.exchange import Exchange, Refusal
from assistant.play.fight import Fight, without
from assistant.play.finding import is_concealed, may_change, plays
from assistant.play.injury import hit_on
from assistant.play.rolling import roll_ahead
from assistant.rules.character import damage_dice
from assistant.rules.dice_source import DiceSource
from assistant.rules.expression import Dice, Number, Sum, Term, constant, terms_of
from assistant.rules.footing import Blow, Due
from assistant.rules.rolling import extremes, throw
from assistant.rules.terms import RollPurpose
from assistant.rules.wounds import Hit, Wound, harm_of


def take_over(request: Request, exchange: Exchange) -> Request | None:
    if type(request) is DiceRoll and request.repeat == 1 and _is_damage(request, exchange):
        asked = Damage(request.expression, who=request.who, harm=mixed("harm").meanings.get(fold(request.label), ""))
    elif isinstance(request, StrengthDamage) and request.played and not request.kind:
        asked = Damage(who=request.body.who if request.body.who != request.foe else "", adds=net(request.modifiers))
    else:
        return None
    with suppress(Refusal):
        fight = Fight(exchange)
        found = _blow_by(asked.who, fight)
        return asked if found and may_change(fight.owed_by(*found, "damage"), exchange) else None
    return None


def _is_damage(roll: DiceRoll, exchange: Exchange) -> bool:
    """It says so, or has the very dice of a blow that waits."""
    if roll.purpose in ("damage", "crushing_damage"):
        return True
    if not exchange.sender.has_turns or roll.expression == Dice(3, 6):
        return False
    with suppress(Refusal):
        found = first_due(roll.who, Fight(exchange), "damage")
        return bool(found and found[1].blow and damage_dice(found[1].blow.damage) == roll.expression)
    return False


def _blow_by(who: str, fight: Fight) -> tuple[Character, Due] | None:
    early = first_due(who, fight, "damage", "defense", unless=lambda due: bool(due.blow and due.blow.rolled))
    return first_due(who, fight, "damage") or early


def complete(damage: Damage, completion: Completion, path: Path) -> Request:
    if damage.victim:
        return damage
    exchange = completion.exchange
    fight = fight_at(exchange)
    found = _blow_by(damage.who, fight)
    if found is None and exchange.is_gm and not damage.who:
        found = next((pair for pair in fight.all_dues() if pair[1].blow), None)
    if found is None:
        raise Refusal(Objected("no_hit"))
    playable(fight.owed_by(*found, "damage"), exchange)
    # Whoever would roll the defense, and asks for the damage instead, has passed it up.
    is_early = found[1].kind == "defense" and not (plays(found[0], exchange) or (exchange.is_gm and not found[0].owner))
    return replace(_filled(damage, *found, fight), is_early=is_early)


def _filled(damage: Damage, victim: Character, due: Due, fight: Fight) -> Damage:
    assert due.blow is not None
    blow, attacker = due.blow, fight.owed_by(victim, due, "damage")
    adds = blow.adds + damage.adds * (damage.adds != blow.adds)  # People say it again with the roll.
    if damage.expression == Number(0):
        dice = damage_dice(blow.damage, adds)
    else:
        dice = Sum((*terms_of(damage.expression), constant(adds))) if adds else damage.expression
    if dice is None:
        raise Refusal(Lacking("damage_dice"))
    if extra := damage.extra or (damage.expression == Number(0) and damage_dice(blow.extra)):
        dice = Sum((*terms_of(dice), *terms_of(extra)))
    if damage.doubled:
        dice = Sum(tuple(map(_twice, terms_of(dice))))
    concealed, blow = is_concealed(victim, fight.exchange), replace(blow, halved=blow.halved or damage.halved)
    if damage.harm and not harm_of(blow.damage):
        blow = replace(blow, damage=f"1d {damage.harm}")
    terms = Damage(dice, blow.hits, blow.weapon, _purpose(blow), who=attacker.sheet.name, foe=victim.sheet.name)
    return replace(terms, victim=victim.id, attacker=attacker.id, hit=_hit(blow, victim), concealed=concealed)


def _twice(term: Term) -> Term:
    dice = term.operand
    return replace(term, operand=replace(dice, count=2 * dice.count)) if isinstance(dice, Dice) else term


def _purpose(blow: Blow) -> RollPurpose:
    return "crushing_damage" if harm_of(blow.damage) == "cr" else "damage"


def _hit(blow: Blow, victim: Character) -> Hit:
    hit = hit_on(victim.sheet, harm_of(blow.damage), blow.location)
    return replace(hit, divisor=divisor_of(blow.damage), halved=blow.halved)


def resolve(damage: Damage, dice: DiceSource, house: HouseRules) -> GameResult:
    return DamageResult(damage, throw(damage.expression, dice, damage.purpose, damage.repeat))


def enter(request: Request, result: GameResult, exchange: Exchange) -> list[Result]:
    if not isinstance(result, DamageResult):
        return []
    fight, damage = Fight(exchange), result.request
    victim = fight.character(damage.victim)
    if victim is None:
        return []
    footing = fight.footing(victim)
    blows = [due for due in footing.dues if due.blow and due.blow.attacker == damage.attacker and not due.blow.rolled]
    due = min(blows, key=lambda each: each.kind != "damage", default=None)
    if due and due.step != exchange.undo_step:
        exchange.follows = exchange.follows or due.step
    if due and due.blow and damage.is_early and due.kind == "defense":
        fight.keep(victim, without(footing, due, replace(due, blow=replace(due.blow, rolled=result.throws.totals))))
        exchange.touch(victim.id)
    else:
        _deal(fight.keep(victim, without(footing, due)) if due else victim, result.wounds, exchange)
    return []


def _deal(victim: Character, wounds: tuple[Wound, ...], exchange: Exchange) -> None:
    tell(partial(wound, victim, wounds, exchange), exchange)


def deal_ahead(victim: Character, due: Due, fight: Fight) -> bool:
    """Damage that was rolled, or asked for, before the defense."""
    blow = due.blow
    if blow and blow.rolled:
        wounds = tuple(Wound(total, _hit(blow, victim)) for total in blow.rolled[: blow.hits])
        _deal(fight.keep(victim, without(fight.footing(victim), due)), wounds, fight.exchange)
        return True
    if blow and blow.asked_ahead and damage_dice(blow.damage):
        person = fight.owed_by(victim, due).player or fight.exchange.gm_id
        return roll_ahead(_filled(Damage(), victim, due, fight), person, fight.exchange)
    return False


def deal_most(blow: Blow, victim: Character, fight: Fight) -> bool:
    """False if the damage is not written as dice."""
    dice = damage_dice(blow.damage, blow.adds)
    most = extremes(dice, _purpose(blow))[1] if dice else None
    if most is not None:
        _deal(victim, (Wound(most, _hit(blow, victim)),) * blow.hits, fight.exchange)
    return most is not None
