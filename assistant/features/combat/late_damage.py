"""Damage that is asked for when none is due: why there is none, or a roll that the GM may apply."""

from msgspec.structs import replace

from assistant.features.combat.arms import Wish, weapon_for
from assistant.features.combat.results import AttackResult, D20AttackResult, DefenseResult, Objected
from assistant.features.combat.values import LateDamage
from assistant.features.feats.values import StrengthDamage
from assistant.features.pools.values import ChangePool, DamageOffered
from assistant.model.requests import Check, Request, net
from assistant.model.result import HouseRules, Result
from assistant.model.rolls import DiceResult, GameResult
from assistant.model.table_state import Character
from assistant.play.exchange import Exchange, Refusal
from assistant.play.fight import Fight
from assistant.play.finding import find_character, may_change
from assistant.play.undo import mark_offer
from assistant.rules.character import damage_dice
from assistant.rules.dice_source import DiceSource
from assistant.rules.footing import Blow
from assistant.rules.rolling import throw
from assistant.rules.wounds import harm_of
from assistant.storage import rolls


def take_over(request: Request, exchange: Exchange) -> Request | None:
    """It comes after the takeover of damage that is due."""
    if not (isinstance(request, StrengthDamage) and request.played) or request.kind or request.extra_dice:
        return None
    fight = Fight(exchange)
    foe = find_character(request.foe, exchange) if request.foe else None
    attacker = _attacker(request.body.who if request.body.who != request.foe else "", fight)
    if attacker is None or not may_change(attacker, exchange) or (foe and (foe.hidden or foe.id == attacker.id)):
        return None
    victim, blow = _lapsed_hit(attacker, fight)
    if foe and not (victim and victim.id == foe.id):
        victim, blow = foe, None
    if victim is None:
        if not request.weapon and (cause := _why_none(attacker, fight)):
            raise Refusal(Objected(cause, attacker.sheet.name))
        return None
    if blow is None or request.weapon:
        wish = Wish(Check(request.weapon or "", request.weapon_key))
        weapon = weapon_for(wish, attacker, fight.footing(attacker).weapon, exchange)
        blow = blow if blow and blow.weapon == weapon.name else Blow(attacker.id, weapon.name, weapon.damage)
    dice, harm = damage_dice(blow.damage, blow.adds + net(request.modifiers)), harm_of(blow.damage)
    if dice is None:
        return None
    late = LateDamage(dice, label=blow.weapon, purpose="crushing_damage" if harm == "cr" else "damage")
    return replace(late, who=attacker.sheet.name, foe=victim.sheet.name, harm=harm, location=blow.location)


def _attacker(who: str, fight: Fight) -> Character | None:
    """With no name the GM means the NPC that has just struck."""
    order, exchange = fight.order, fight.exchange
    if who or not (order and exchange.is_gm):
        return find_character(who, exchange)
    recent = (fight.character(order.fighters[order.position - back].character) for back in (0, 1))
    struck = (each for each in recent if each and each.owner is None and fight.footing(each).swung)
    return next(struck, None) or find_character("", exchange)


def _lapsed_hit(attacker: Character, fight: Fight) -> tuple[Character | None, Blow | None]:
    """One of their latest turn that got through, and that the turn moved on from."""
    footing = fight.footing(attacker)
    victim = fight.character(footing.target) if footing.swung and fight.order else None
    for due in victim.sheet.footing.dues if victim else ():
        if due.kind == "damage" and due.turn >= footing.turn and due.blow and due.blow.attacker == attacker.id:
            return victim, due.blow
    return None, None


def _why_none(attacker: Character, fight: Fight) -> str:
    """Only straight after the roll that ended their attack."""
    exchange, footing = fight.exchange, fight.footing(attacker)
    for last in rolls.latest(exchange.db, exchange.table_id, rolls.PUBLIC, 1) if footing.swung else ():
        request, faces = last.play.request, DiceSource([face for _, face in last.play.dice])
        result = exchange.game.play(request, faces, last.play.house) if isinstance(request, Request) else None
        if isinstance(result, DefenseResult) and result.request.roller == footing.target and not result.hits_left:
            return "was_avoided"
        if isinstance(result, AttackResult | D20AttackResult) and result.who == attacker.sheet.name and not result.blow:
            return "has_missed"
    return ""


def resolve(damage: LateDamage, dice: DiceSource, house: HouseRules) -> GameResult:
    return DiceResult(damage, throw(damage.expression, dice, damage.purpose, damage.repeat))


def offer(request: Request, result: GameResult, exchange: Exchange) -> list[Result]:
    if not (isinstance(request, LateDamage) and isinstance(result, DiceResult) and result.throws.totals[0] > 0):
        return []
    mark_offer(exchange)
    change = ChangePool("hp", -result.throws.totals[0], request.foe, harm=request.harm, location=request.location)
    return [DamageOffered(change)]
