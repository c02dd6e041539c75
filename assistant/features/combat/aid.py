"""Rolls that cost or restore points: First Aid, a spell, and a save for half damage."""

from functools import partial

from msgspec.structs import replace

from assistant.features.checks.actions import ROLLS
from assistant.features.combat.fighters import actor, fight_at, is_overruled, require_able
from assistant.features.combat.results import FirstAidResult, Objected, SaveResult, SpellResult
from assistant.features.combat.values import FirstAid, SaveForHalf, SavesForHalf, Spell
from assistant.features.pools.actions import change_pools, tell
from assistant.features.turns.actions import take_turn
from assistant.model.papers import Setting
from assistant.model.requests import Check, D20Check, Request, Step, SuccessRoll
from assistant.model.result import HouseRules, Path, Result
from assistant.model.rolls import D20Result, GameResult, SeveralResults, SkillTooLow
from assistant.model.sheet import Sheet
from assistant.play.completion import Completion
from assistant.play.exchange import Exchange, Refusal
from assistant.play.fight import Fight
from assistant.play.finding import changeable_character, find_character, is_concealed, may_change, required_character
from assistant.play.gaps import require_level
from assistant.play.levels import split_name, traits_called
from assistant.play.undo import save
from assistant.rules.character import ATTRIBUTES
from assistant.rules.dice_source import DiceSource
from assistant.rules.expression import Number
from assistant.rules.healing import USUAL_TL
from assistant.rules.rolling import throw
from assistant.rules.skills import DEFAULTS
from assistant.rules.success import roll_against
from assistant.storage import papers

_FACES = 6


def complete_first_aid(aid: FirstAid, completion: Completion, path: Path) -> Request:
    """On someone with no wounds, or by someone with a d20 sheet, it is a plain roll."""
    if aid.target:
        return aid
    exchange = completion.exchange
    healer = actor(aid.check.who, fight_at(exchange))
    patient = required_character(aid.patient, exchange) if aid.patient else healer
    check, sheet, hp = replace(aid.check, who=healer.sheet.name), patient.sheet, patient.sheet.state.hp
    if not (hp and sheet.hp_lost and sheet.system == healer.sheet.system == "gurps"):
        return completion.of(SuccessRoll(check), path)
    require_able(healer, is_overruled(aid, exchange))
    if (sheet.bandaged or sheet.is_("dead")) and not is_overruled(aid, exchange):
        raise Refusal(Objected("is_dead" if sheet.is_("dead") else "bandaged", sheet.name))
    of_the_table = papers.single(exchange.db, exchange.table_id, Setting).tech_level
    return FirstAid(
        completion.check(check, healer, (*path, "check")),
        sheet.name,
        target=patient.id,
        tl=int(healer.sheet.attributes.get("tl", USUAL_TL if of_the_table is None else of_the_table))
        if aid.stated_tl is None
        else aid.stated_tl,
        hp=hp.full,
        concealed=is_concealed(healer, exchange),
    )


def resolve_first_aid(aid: FirstAid, dice: DiceSource, house: HouseRules) -> GameResult:
    require_level(aid.check, "check")
    roll = roll_against(aid.check.effective, dice, thrown=aid.check.thrown)
    if not roll.faces:
        return SkillTooLow(aid.check)
    die = _FACES if roll.outcome == "critical_success" else dice.roll(1, _FACES)[0] if roll.succeeded else None
    return FirstAidResult(aid.check, roll, aid, die)


def enter(request: Request, result: GameResult, exchange: Exchange) -> list[Result]:
    if isinstance(result, SpellResult):
        take_turn(result.request.roller, exchange)
        exchange.note(name=result.who, fp_change=0)
        healed = find_character(result.request.patient, exchange) if result.request.heals and result.succeeded else None
        if healed and healed.sheet.state.hp and not healed.sheet.is_("dead"):
            tell(partial(change_pools, healed, 0, result.request.heals, exchange), exchange)
    if not isinstance(result, FirstAidResult):
        return []
    fight = Fight(exchange)
    if (patient := fight.character(result.request.target)) and result.hp_change:
        tell(partial(change_pools, patient, 0, result.hp_change, exchange), exchange)
    if patient := fight.character(result.request.target):
        save(exchange, (patient, replace(patient, sheet=replace(patient.sheet, bandaged=True))))
        exchange.note(name=patient.sheet.name, hp_change=0)
    return []


def take_over(request: Request, exchange: Exchange) -> Request | None:
    """A plain roll on a spell whose cost the sheet gives."""
    if type(request) is not SuccessRoll or request.check.key in DEFAULTS or request.check.key in ATTRIBUTES:
        return None
    caster = find_character(request.check.who, exchange) if request.check.key else None
    has_a_cost = caster and may_change(caster, exchange) and cost_on(caster.sheet, request.check) is not None
    return Spell(request.check) if has_a_cost else None


def cost_on(sheet: Sheet, check: Check) -> int | None:
    """None too for a cost that varies, such as "1 to 3"."""
    costs = [each.cost for each in traits_called(sheet, split_name(check.name)[0], check.key) if each.kind == "spell"]
    return int(costs[0]) if costs and costs[0].isdecimal() and costs[0].isascii() else None


def complete_spell(spell: Spell, completion: Completion, path: Path) -> Request:
    if spell.roller:
        return spell
    exchange = completion.exchange
    caster = changeable_character(spell.check.who, exchange)
    require_able(caster, is_overruled(spell, exchange))
    check = completion.check(replace(spell.check, who=caster.sheet.name), caster, (*path, "check"))
    cost = cost_on(caster.sheet, check) if spell.cost is None else spell.cost
    return Spell(check, cost, spell.patient, spell.heals, roller=caster.id, concealed=is_concealed(caster, exchange))


def resolve_spell(spell: Spell, dice: DiceSource, house: HouseRules) -> GameResult:
    require_level(spell.check, "check")
    roll = roll_against(spell.check.effective, dice, thrown=spell.check.thrown)
    return SpellResult(spell.check, roll, spell) if roll.faces else SkillTooLow(spell.check)


def complete_save(asked: SaveForHalf, completion: Completion, path: Path) -> Request:
    character = changeable_character(asked.who, completion.exchange)
    plain = D20Check(asked.modifiers, asked.target, asked.edge, asked.name, asked.key, character.sheet.name)
    filled = completion.of(plain, path)
    if not isinstance(filled, D20Check):
        return filled
    hides = is_concealed(character, completion.exchange)
    return replace(asked, modifiers=filled.modifiers, name=filled.name, who=plain.who, hides_bonus=hides)


def complete_saves(asked: SavesForHalf, completion: Completion, path: Path) -> Request:
    filled = [complete_save(each, completion, (*path, "saves", at)) for at, each in enumerate(asked.saves)]
    return SavesForHalf(tuple(each for each in filled if isinstance(each, SaveForHalf)))


def resolve_saves(asked: SavesForHalf, dice: DiceSource, house: HouseRules) -> GameResult:
    results = [resolve_save(asked.saves[0], dice, house)]
    total = results[0].damage.totals[0] if isinstance(results[0], SaveResult) else 0
    results += [resolve_save(replace(each, damage=Number(total)), dice, house) for each in asked.saves[1:]]
    return SeveralResults(tuple(map(Step, asked.saves)), tuple(results))


def resolve_save(asked: SaveForHalf, dice: DiceSource, house: HouseRules) -> GameResult:
    rolled = ROLLS[D20Check](asked, dice, house)
    if not isinstance(rolled, D20Result):
        return rolled
    damage = throw(asked.damage, dice, "damage")
    return SaveResult(asked, rolled.throws, rolled.target, rolled.passed, rolled.naturals_decide, damage)
