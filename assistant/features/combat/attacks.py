"""An attack: its terms, its roll, and the blow that it leaves to be answered."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from assistant.features.checks.actions import ROLLS
from assistant.features.combat.arms import Wish, weapon_check, weapon_for
from assistant.features.combat.damage import deal_most
from assistant.features.combat.defenses import answer_ahead
from assistant.features.combat.fighters import actor, fight_at, foe_of, is_overruled, require_able
from assistant.features.combat.results import AttackResult, D20AttackResult, Objected
from assistant.features.combat.values import Attack, D20Attack
from assistant.features.turns.actions import take_turn
from assistant.language.arms import is_ranged, kind_of_blow
from assistant.limits import BLOWS_WAITING
from assistant.model.names import fold
from assistant.model.notices import LevelAsked
from assistant.model.requests import Check, D20Check, Modifier, Request, Several, Step
from assistant.model.result import HouseRules, Missing, Path, Result
from assistant.model.rolls import D20Roll, GameResult, SeveralResults, SkillTooLow
from assistant.model.sheet import Sheet, Weapon
from assistant.model.table_state import Character
from assistant.play.completion import Completion
from assistant.play.conditioning import with_conditions
from assistant.play.exchange import Exchange, Refusal
from assistant.play.fight import Fight
from assistant.play.finding import is_concealed
from assistant.play.levels import learned
from assistant.rules import attacks
from assistant.rules.character import damage_dice, dice_count
from assistant.rules.defenses import helplessness
from assistant.rules.dice_source import DiceSource
from assistant.rules.footing import POSTURES, Blow, Due, Focus, Footing
from assistant.rules.ranges import scale_step
from assistant.rules.success import may_roll, roll_against
from assistant.rules.wounds import harm_of

_NATURAL_BEST = 20


def complete(attack: Attack, completion: Completion, path: Path) -> Request:
    if attack.blow:
        return attack
    exchange = completion.exchange
    fight = fight_at(exchange)
    attacker = actor(attack.check.who, fight)
    attack = replace(attack, is_overruled=is_overruled(attack, exchange))
    require_able(attacker, attack.is_overruled)
    foe, footing = foe_of(attacker, attack.foe, fight), fight.footing_to_act(attacker)
    manner = attack.manner or ("shot" if attack.metres or attack.shots > 1 or _on(footing.aim, foe) else "")
    weapon = weapon_for(Wish(attack.check, manner, attack.usage, attack.location), attacker, footing.weapon, exchange)
    damage = attack.damage or weapon.damage
    blow = Blow(attacker.id, weapon.name, damage, adds=attack.adds, extra=attack.extra, asked_ahead=attack.with_damage)
    attack = replace(attack, foe=foe.sheet.name, target=foe.id, roller=attacker.id, blow=blow)
    attack = replace(attack, concealed=is_concealed(attacker, exchange))
    if attacker.sheet.system == "d20":
        steps: list[Request] = [*_d20_attacks(attack, attacker.sheet, weapon, foe, completion, path)]
    else:
        if attack.count > 1 and kind_of_blow(attacker.sheet, weapon) == "bullet":
            attack = replace(attack, count=1, shots=max(attack.shots, attack.count))  # One burst, and one roll.
        attack = _with_terms(attack, attacker, weapon, foe, fight)
        attack = _with_level(attack, attacker, completion, path)
        count = max(1 + attack.rapid + (attack.all_out == "double"), attack.count)
        steps = [replace(attack, opens=not at and path[1:2] in ((), (0,))) for at in range(count)]
    return steps[0] if len(steps) == 1 else Several(tuple(map(Step, steps)))


def _on(focus: Focus | None, foe: Character) -> int:
    return focus.value if focus and focus.target == foe.id else 0


def _with_terms(attack: Attack, attacker: Character, weapon: Weapon, foe: Character, fight: Fight) -> Attack:
    sheet, footing = attacker.sheet, fight.footing_to_act(attacker)
    ranged = is_ranged(sheet, weapon)
    if not attack.is_overruled and (objection := _objection(attack, weapon, ranged)):
        raise Refusal(objection)
    attack = replace(attack, shots=attack.shots if ranged else 1, metres=(attack.metres or 0) if ranged else None)
    stated = {each.rule for each in attack.check.modifiers}
    terms = (_at_range if ranged else _in_melee)(attack, sheet, weapon, footing, foe)
    terms = {attack.location: attacks.TO_HIT[attack.location], **terms, "shock": -footing.shock}
    rules: Any = [(rule, value) for rule, value in terms.items() if value and rule not in stated]
    modifiers = (*(Modifier(value, rule=rule) for rule, value in rules), *attack.check.modifiers)
    check = replace(weapon_check(attack.check, weapon, sheet), modifiers=modifiers)
    assert attack.blow is not None
    dice = damage_dice(attack.blow.damage)
    blow = replace(
        attack.blow,
        location=attack.location,
        kind=kind_of_blow(sheet, weapon),
        halved=bool(weapon.half_range and (attack.metres or 0) >= weapon.half_range),
        adds=attack.adds + (attacks.strong(dice_count(dice)) if attack.all_out == "strong" and dice else 0),
        deceptive=attack.deceptive // attacks.DECEPTIVE_STEP,
        feint=_on(footing.feinted, foe),
        no_defense="unaware" if attack.unaware else helplessness(fight.footing(foe), foe.sheet.state_keys),
    )
    cap = attacks.MOVING_CAP if attack.moving and not ranged else check.cap
    return replace(
        attack, check=replace(check, cap=cap), blow=blow, recoil=weapon.recoil or 1, half_range=weapon.half_range or 0
    )


def _objection(attack: Attack, weapon: Weapon, ranged: bool) -> Objected | None:
    assert attack.blow is not None
    rate, reach = weapon.rate_of_fire or attack.shots, weapon.max_range or attack.metres or 0
    barred = {
        ("two_maneuvers", 0): attack.moving and bool(attack.all_out),
        ("melee_only", 0): ranged and (attack.rapid or attack.deceptive or attack.all_out in ("strong", "double")),
        ("cannot_shoot", 0): not ranged and attack.manner == "shot" and bool(attack.metres) and not attack.check.name,
        ("not_pointed", 0): not attacks.may_aim_at(attack.location, harm_of(attack.blow.damage)),
        ("rate_of_fire", rate): ranged and attack.shots > rate,
        ("out_of_range", reach): ranged and (attack.metres or 0) > reach,
    }
    found = (Objected(cause, weapon.name, 0 if attack.concealed else int(n)) for (cause, n), so in barred.items() if so)
    return next(found, None)


def _in_melee(attack: Attack, sheet: Sheet, weapon: Weapon, footing: Footing, foe: Character) -> dict[str, int]:
    return {
        "all_out": attacks.determined(False) * (attack.all_out == "determined"),
        "moving": attacks.moving(False) * attack.moving,
        "rapid_strike": attacks.RAPID_STRIKE * attack.rapid,
        "deceptive": -attack.deceptive,
        "evaluated": _on(footing.evaluated, foe),
        "posture": min((attacks.POSTURE_IN_MELEE.get(key, 0) for key in sheet.state_keys), default=0),
    }


def _at_range(attack: Attack, sheet: Sheet, weapon: Weapon, footing: Footing, foe: Character) -> dict[str, int]:
    turns = 0 if attack.moving else _on(footing.aim, foe)
    return {
        "all_out": attacks.determined(True) * bool(attack.all_out),
        "moving": attacks.moving(True, weapon.bulk) * attack.moving,
        "aimed": turns and attacks.aim_bonus(weapon.accuracy or 0, turns),
        "range": -scale_step(attack.metres or 0),
        "size": foe.sheet.figure("sm"),
        "burst": attacks.burst_bonus(attack.shots),
        "low_target": attacks.LOW_TARGET * foe.sheet.is_(*POSTURES),
    }


def _with_level(attack: Attack, attacker: Character, completion: Completion, path: Path) -> Attack:
    check = filled_check(attack.check, attacker, completion, path)
    if attack.deceptive and check.effective < attacks.LEAST_DECEPTIVE_SKILL and not attack.is_overruled:
        raise Refusal(Objected("too_deceptive", limit=attacks.LEAST_DECEPTIVE_SKILL))
    if attack.concealed and not may_roll(check.effective):
        raise Refusal(Objected("skill_too_low"))
    return replace(attack, check=check)


def filled_check(check: Check, attacker: Character, completion: Completion, path: Path) -> Check:
    """The scene weighs on it as on any attack, and its shock is already in it."""
    if check.level is None:
        check = completion.level(check, attacker, (*path, "check"))
    if check.level is None:
        raise Refusal(Missing((*path, "check", "level"), check.name or check.key, check.who))
    return replace(with_conditions(replace(check, key="attack"), completion.conditions), key=check.key)


def _d20_attacks(
    attack: Attack, sheet: Sheet, weapon: Weapon, foe: Character, completion: Completion, path: Path
) -> Iterator[D20Attack]:
    check = attack.check
    own = learned(sheet, check.key or fold(weapon.name)) if weapon.level is None else weapon.level
    if (first := own if check.level is None else check.level) is None and not attack.bonuses:
        raise Refusal(LevelAsked((*path, "check", "level"), weapon.name, sheet.name, "no_bonus"))
    listed = (first or 0, *weapon.further)
    listed = listed[attack.nth :] or listed[-1:]
    count = attack.count or len(listed)
    for bonus in attack.bonuses or (*listed, *[listed[-1]] * count)[:count]:
        rolled = D20Attack(
            (Modifier(bonus, rule="sheet"), *check.modifiers),
            foe.sheet.armor_class if attack.armor_class is None else attack.armor_class,
            attack.edge,
            weapon.name,
            "attack",
            sheet.name,
            notes=check.notes,
            thrown=check.thrown,
            foe=attack.foe,
            victim=foe.id,
            blow=attack.blow or Blow(0),
            hides_bonus=attack.concealed,
            hides_target=attack.armor_class is None and is_concealed(foe, completion.exchange),
        )
        under = with_conditions(rolled, completion.conditions)
        yield replace(rolled, modifiers=under.modifiers, notes=under.notes)


def resolve(attack: Attack, dice: DiceSource, house: HouseRules) -> GameResult:
    roll = roll_against(attack.check.effective, dice, thrown=attack.check.thrown)
    return AttackResult(attack.check, roll, attack) if roll.faces else SkillTooLow(attack.check)


def resolve_d20(attack: D20Attack, dice: DiceSource, house: HouseRules) -> GameResult:
    rolled = ROLLS[D20Check](attack, dice, house)
    assert isinstance(rolled, D20Roll)
    return D20AttackResult(attack, rolled)


def enter(request: Request, result: GameResult, exchange: Exchange) -> list[Result]:
    played = result.played if isinstance(result, SeveralResults) else [result]
    made = [each for each in played if isinstance(each, AttackResult | D20AttackResult)]
    blow = made[0].request.blow if made else None
    taker = Fight(exchange).character(blow.attacker) if blow and take_turn(blow.attacker, exchange) else None
    for each in made:
        fight, terms = Fight(exchange), each.request
        target = terms.target if isinstance(terms, Attack) else terms.victim
        attacker, foe = fight.character(terms.blow.attacker if terms.blow else 0), fight.character(target)
        if attacker and foe:
            _note_the_attacker(terms, attacker, foe, fight)
            exchange.touch(foe.id)
            if each.blow and not foe.sheet.is_("dead"):
                _land(each, each.blow, foe, fight)
    for target in dict.fromkeys(exchange.touched) if made else ():
        answer_ahead(target, exchange)
    if taker and any(Fight(exchange).ailing(taker)):
        exchange.touch(taker.id)  # The roll that opens their turn was never asked for.
    return []


def _note_the_attacker(attack: Attack | D20Attack, attacker: Character, foe: Character, fight: Fight) -> None:
    assert attack.blow is not None
    is_first = not isinstance(attack, Attack) or attack.opens
    footing = fight.footing_to_act(attacker) if is_first else fight.footing(attacker)
    footing = replace(footing, weapon=attack.blow.weapon, swung=attack.blow.weapon, target=foe.id)
    if isinstance(attack, Attack):
        maneuver = "all_out" if attack.all_out else "moving" if attack.moving else "attack"
        footing = replace(footing, maneuver=maneuver, guard="", aim=None, evaluated=None, feinted=None)
    fight.keep(attacker, footing)


def _land(result: AttackResult | D20AttackResult, blow: Blow, foe: Character, fight: Fight) -> None:
    if isinstance(result, AttackResult) and attacks.does_most_damage(result.roll) and deal_most(blow, foe, fight):
        return
    if isinstance(result, D20AttackResult) and result.rolled.natural == _NATURAL_BEST:
        blow = replace(blow, is_natural=True)
    is_defended = isinstance(result, AttackResult) and not blow.no_defense and foe.sheet.system == "gurps"
    footing = fight.footing(foe)
    lapsed = [each for each in footing.dues if each.blow][: 1 - BLOWS_WAITING]
    due = fight.due(Due("defense" if is_defended else "damage", blow=blow))
    fight.keep(foe, replace(footing, dues=(*(each for each in footing.dues if each not in lapsed), due)))
