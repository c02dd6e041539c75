"""Fatigue, hit points, rest and load."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from msgspec.structs import replace

from assistant.features.feats.values import LastingResult
from assistant.features.pools.values import (
    Carry,
    ChangePool,
    DamageOffered,
    Dealt,
    ForParty,
    LoadChanged,
    MeantDamage,
    MeantHitPoints,
    PoolsChanged,
    PoolWordOffered,
    Recover,
    Rest,
    SeveralChanges,
    SlotsBack,
    Together,
)
from assistant.limits import DAYS_OF_REST, ECHO_SECONDS
from assistant.model.intent import Intent, Undo
from assistant.model.notices import Declined, Lacking, Notice
from assistant.model.records import Undone
from assistant.model.requests import DiceRoll, Request
from assistant.model.result import Result
from assistant.model.rolls import DiceResult, GameResult, SeveralResults
from assistant.model.sheet import Sheet
from assistant.model.table_state import Character
from assistant.play.exchange import Exchange, Refusal
from assistant.play.fight import Fight
from assistant.play.finding import changeable_character, find_character, is_concealed, may_change, require_party
from assistant.play.game import Action
from assistant.play.injury import hit_on, with_consequences
from assistant.play.prompts import tell_new_states
from assistant.play.rolling import keep_roll, roll
from assistant.play.undo import mark_offer, save, step_in_view, take_up_offer, undo
from assistant.rules.character import (
    REST_SECONDS_PER_FP,
    Pool,
    Threshold,
    injury_from_fatigue,
    thresholds_crossed,
    value_of,
)
from assistant.rules.d20 import LONG_REST_SECONDS
from assistant.rules.footing import Due
from assistant.rules.healing import DAY_OF_REST_SECONDS
from assistant.rules.terms import RollPurpose
from assistant.rules.wounds import Wound
from assistant.storage import changes, characters
from assistant.storage.changes import EarlierSheet
from assistant.storage.store import all_or_nothing


def _change_pool(intent: ChangePool, exchange: Exchange) -> Result:
    character = _patient(intent, exchange) or changeable_character(intent.who, exchange)
    sheet, about = character.sheet, _meant(intent.pool, character.sheet, exchange)
    if intent.pool == "ambiguous" and intent.change > 0 and sheet.hp_lost and not (sheet.fp_lost or intent.reaches):
        about = "hp"  # There is no fatigue to give back.
    if about == "fp":
        _require_fatigue(sheet)
    is_the_first = intent.reaches and intent.change > 0 and about == "hp" and sheet.state.hp is None
    if intent.maximum is not None or is_the_first:
        character = _with_maximum(character, about, intent.maximum or intent.change, exchange)
        sheet = character.sheet
    pool = sheet.state.fp if about == "fp" else sheet.state.hp
    if pool is None:
        return Lacking("no_hp", sheet.name)
    if _is_an_echo(intent, character, about, exchange):
        return Notice("already_booked")
    if intent.change < 0:
        take_up_offer(character, exchange)
    change = intent.change - pool.left if intent.reaches else intent.change
    rolled = _rolled(intent, sheet, exchange) if intent.dice else None
    if rolled:
        change *= max(rolled.throws.totals[0], 0)
    if intent.temporary:
        # They do not add up: the larger stays.
        shielded = replace(sheet, temporary_hp=max(sheet.temporary_hp, change))
        return replace(_changed(character, shielded, 0, 0, exchange), about="hp", rolled=rolled)
    if intent.harm is not None and sheet.system == "gurps":
        hit = replace(hit_on(sheet, intent.harm, intent.location, intent.dr), divisor=intent.divisor)
        return replace(wound(character, (Wound(-change, hit),), exchange), rolled=rolled)
    changed = change_pools(character, *((change, 0) if about == "fp" else (0, change)), exchange, not intent.reaches)
    if intent.reaches and changed.state and change > (sheet.fp_lost if about == "fp" else sheet.hp_lost):
        changed = replace(changed, beyond=intent.change, surplus=0)
    is_a_loss = change < 0 and not intent.reaches
    may_mean_hp = intent.pool == "ambiguous" and about == "fp" and is_a_loss
    is_armored = about == "hp" and sheet.armor_on("torso")[0] > 0
    return replace(
        changed, about=about, rolled=rolled, may_mean_hp=may_mean_hp, may_mean_damage=is_a_loss and is_armored
    )


def _is_an_echo(intent: ChangePool, character: Character, pool: str, exchange: Exchange) -> bool:
    """A player's overheard "ok, mi tolgo 1 PF", just after the GM's words have taken it."""
    if exchange.addressed or exchange.is_gm or intent.change >= 0 or intent.dice or intent.reaches or intent.harm:
        return False
    step = changes.latest_to_sheet(exchange.db, exchange.table_id, character.id)
    if (
        step is None
        or step.person != exchange.gm_id
        or step.follows is not None
        or exchange.now - step.at > ECHO_SECONDS
    ):
        return False
    earlier = (each.earlier for each in changes.of_step(exchange.db, exchange.table_id, step.number))
    sheets = [each.sheet for each in earlier if isinstance(each, EarlierSheet) and each.character == character.id]
    now = character.sheet
    return any(
        each and (each.fp_lost - now.fp_lost if pool == "fp" else each.hp_lost - now.hp_lost) == intent.change
        for each in sheets
    )


def _with_maximum(character: Character, pool: str, maximum: int, exchange: Exchange) -> Character:
    sheet = character.sheet
    earlier = int(value_of(pool, sheet.attributes) or maximum)
    if value_of(pool, sheet.attributes) == maximum:
        return character
    # What is left stays as it was, so that the answer tells the whole change.
    hp_lost, fp_lost = (
        max(0, lost + (maximum - earlier) * (pool == each))
        for each, lost in (("hp", sheet.hp_lost), ("fp", sheet.fp_lost))
    )
    sheet = replace(sheet, attributes=sheet.attributes | {pool: maximum}, hp_lost=hp_lost, fp_lost=fp_lost)
    after = replace(character, sheet=sheet)
    save(exchange, (character, after))
    return after


def _dealt(intent: Dealt, exchange: Exchange) -> Result:
    change = intent.change
    exchange.share()
    if change.dice is None:
        mark_offer(exchange)
        return DamageOffered(change)
    asked = DiceRoll(change.dice, purpose="crushing_damage" if change.harm == "cr" else "damage")
    rolled = roll(asked, exchange, as_asked=True)
    if type(rolled) is DiceResult and not exchange.secret and (total := rolled.throws.totals[0]) > 0:
        mark_offer(exchange)
        exchange.also(DamageOffered(replace(change, change=-total, dice=None)))
    return rolled


def _patient(intent: ChangePool, exchange: Exchange) -> Character | None:
    """A player may heal another's character, in the open."""
    is_healing = intent.change > 0 and intent.who and not (intent.reaches or exchange.away or exchange.runs_table)
    character = find_character(intent.who, exchange) if is_healing else None
    if not (character and character.owner) or may_change(character, exchange):
        return None
    if _meant(intent.pool, character.sheet, exchange) != "hp":
        return None
    exchange.follows = 0  # So that both can undo it.
    return character


def wound(character: Character, wounds: tuple[Wound, ...], exchange: Exchange) -> PoolsChanged:
    injury = sum(each.injury for each in wounds)
    if wounds[0].hit.harm == "fat":
        return replace(change_pools(character, -injury, 0, exchange, wounds=wounds), about="fp")
    return replace(change_pools(character, 0, -injury, exchange, wounds=wounds), about="hp")


def _meant(pool: str, sheet: Sheet, exchange: Exchange) -> Literal["fp", "hp"]:
    is_fatigue = pool == "fp" or (pool == "ambiguous" and sheet.system == "gurps" and not exchange.house.pf_is_hp)
    return "fp" if is_fatigue else "hp"


def _rolled(intent: ChangePool, sheet: Sheet, exchange: Exchange) -> DiceResult:
    assert intent.dice is not None
    purpose: RollPurpose = "hit_points" if intent.change > 0 else "crushing_damage" if intent.harm == "cr" else "damage"
    request = DiceRoll(intent.dice, purpose=purpose, who=sheet.name)
    rolled = exchange.play(request)
    if not isinstance(rolled, DiceResult):
        raise Refusal(rolled)
    keep_roll(exchange, request, [rolled])
    return rolled


def _meant_otherwise(intent: MeantHitPoints | MeantDamage, exchange: Exchange) -> Result:
    """Takes the last loss back, and makes it one of hit points, or damage that meets DR."""
    was_fatigue = isinstance(intent, MeantHitPoints)
    step = step_in_view(exchange)
    lost = []
    for change in changes.of_step(exchange.db, exchange.table_id, step.number):
        earlier = change.earlier
        if (
            isinstance(earlier, EarlierSheet)
            and earlier.sheet
            and (now := characters.numbered(exchange.db, earlier.character))
        ):
            fp, hp = earlier.sheet.fp_lost - now.sheet.fp_lost, earlier.sheet.hp_lost - now.sheet.hp_lost
            lost.append(ChangePool("hp", fp if was_fatigue else hp, now.sheet.name, harm=None if was_fatigue else ""))
    if not lost or any(each.change >= 0 for each in lost) or step.follows is not None:
        return Declined("no_fatigue_lost" if was_fatigue else "no_hit_points_lost")
    undone = undo(Undo(), exchange)
    if not isinstance(undone, Undone):
        return undone
    exchange.extras = ()
    moved = _together(Together(tuple(lost)), exchange)
    if exchange.may_set and was_fatigue:
        exchange.also(PoolWordOffered())
    return moved


def _rest(intent: Rest, exchange: Exchange) -> Result:
    character = changeable_character(intent.who, exchange)
    if character.sheet.system == "d20" and _is_a_long_rest(intent):
        return _recover(Recover("hp", intent.who, is_sleep=True), exchange)
    _require_fatigue(character.sheet)
    if intent.seconds < 0:
        return Declined("negative")
    rested = change_pools(character, int(intent.seconds // REST_SECONDS_PER_FP), 0, exchange)
    fight = Fight(exchange)
    if intent.seconds >= DAY_OF_REST_SECONDS and character.sheet.hp_lost and (now := fight.character(character.id)):
        days = min(int(intent.seconds // DAY_OF_REST_SECONDS), character.sheet.hp_lost, DAYS_OF_REST)
        footing = fight.footing(now)
        fight.keep(now, replace(footing, dues=(*footing.dues, *[fight.due(Due("recovery"))] * days)))
        exchange.touch(now.id)
    return replace(rested, about="fp", rest_seconds=intent.seconds)


def _recover(intent: Recover, exchange: Exchange) -> Result:
    character = changeable_character(intent.who, exchange)
    sheet = character.sheet
    pool = "hp" if intent.is_sleep and sheet.system == "d20" else intent.pool and _meant(intent.pool, sheet, exchange)
    if pool == "fp":
        _require_fatigue(sheet)
    elif sheet.state.hp is None and (pool or sheet.state.fp is None):
        return Lacking("no_hp", sheet.name)
    if intent.is_sleep and any(each.count < each.full for each in sheet.items):
        character = _with_slots_back(character, exchange)
    recovered = change_pools(
        character, 0 if pool == "hp" else sheet.fp_lost, 0 if pool == "fp" else sheet.hp_lost, exchange
    )
    unchanged = not (recovered.fp_change or recovered.hp_change)
    return replace(recovered, about=pool or ("hp" if sheet.state.hp else "fp")) if unchanged else recovered


def _with_slots_back(character: Character, exchange: Exchange) -> Character:
    items = tuple(replace(each, count=max(each.count, each.full)) for each in character.sheet.items)
    rested = replace(character, sheet=replace(character.sheet, items=items))
    save(exchange, (character, rested))
    if not is_concealed(character, exchange):
        exchange.also(SlotsBack(rested.sheet.name))
    return rested


def _carry(intent: Carry, exchange: Exchange) -> Result:
    character = changeable_character(intent.who, exchange)
    if intent.kg < 0 and not intent.relative:
        return Declined("negative")
    load = max(0.0, round(character.sheet.load + intent.kg if intent.relative else intent.kg, 3))
    sheet = replace(character.sheet, load=load)
    save(exchange, (character, replace(character, sheet=sheet)))
    exchange.share()
    encumbers = sheet.system == "gurps" and bool(value_of("basic_lift", sheet.attributes))
    return LoadChanged(sheet.name, None if is_concealed(character, exchange) else sheet.state, encumbers, sheet.state)


def change_pools(
    character: Character,
    fp_change: int,
    hp_change: int,
    exchange: Exchange,
    is_damage: bool = True,
    wounds: tuple[Wound, ...] = (),
) -> PoolsChanged:
    """Changes are negative for a loss. Nothing recovers past its maximum."""
    old = character.sheet
    before = old.state
    injury = injury_from_fatigue(before.fp.left, -fp_change) if before.fp and before.hp else 0
    absorbed = min(old.temporary_hp, max(0, -hp_change)) if is_damage else 0
    if hp_change > 0 and is_damage and before.hp and before.hp.left < 0 and _heals_from_zero(old):
        old = replace(old, hp_lost=before.hp.full)
    new = replace(
        old,
        fp_lost=max(0, old.fp_lost - fp_change),
        hp_lost=max(0, old.hp_lost - hp_change - absorbed + injury),
        temporary_hp=old.temporary_hp - absorbed,
    )
    if new.hp_lost != old.hp_lost:
        lost = new.hp_lost - old.hp_lost
        injuries = wounds if wounds and hp_change else (Wound(lost),) if is_damage and lost > 0 else ()
        new = with_consequences(character, new, injuries, Fight(exchange))
        tell_new_states(old, new, exchange)
    if hp_change or wounds or injury:
        exchange.touch(character.id)
    return _changed(character, new, fp_change, hp_change, exchange, wounds)


def _changed(
    character: Character, new: Sheet, fp_change: int, hp_change: int, exchange: Exchange, wounds: tuple[Wound, ...] = ()
) -> PoolsChanged:
    old, after = character.sheet, new.state
    save(exchange, (character, replace(character, sheet=new)))
    exchange.share()
    changes = old.fp_lost - new.fp_lost, old.hp_lost - new.hp_lost
    exchange.note(name=new.name, fp_change=changes[0], hp_change=changes[1])
    changed = PoolsChanged(new.name, *changes, after, _crossed(old, new), d20=after.d20, wounds=wounds)
    if not is_concealed(character, exchange):
        surplus = max(0, hp_change - changes[1]) if changes[1] > 0 else 0
        return replace(changed, surplus=surplus, absorbed=max(0, old.temporary_hp - new.temporary_hp))
    # Even a threshold would tell the players how much the NPC can take.
    if changed.thresholds or changes[1] < 0 or wounds:
        exchange.tell_the_gm(replace(changed, about="hp") if wounds and not fp_change else changed)
    is_hurt = any(each.injury for each in wounds) if wounds and not after.d20 else None
    return PoolsChanged(new.name, fp_change, hp_change, None, d20=after.d20, withheld=after, is_hurt=is_hurt)


def _heals_from_zero(sheet: Sheet) -> bool:
    """5e has no negative hit points. Its sheets have ability scores."""
    return sheet.system == "d20" and "con" in sheet.attributes and not sheet.is_of_an_older_d20


def _crossed(old: Sheet, new: Sheet) -> tuple[Threshold, ...]:
    crossed = thresholds_crossed(old.state, new.state)
    if new.system == "gurps":
        return crossed
    return ("down",) if "consciousness" in crossed else ()


def _require_fatigue(sheet: Sheet) -> None:
    if sheet.system == "d20":
        raise Refusal(Declined("no_fatigue", sheet.name))
    if sheet.state.fp is None:
        raise Refusal(Lacking("no_fp", sheet.name))


def _for_party(intent: ForParty, exchange: Exchange) -> Result:
    exchange.require_gm()
    sheets = [member.sheet for member in characters.party(exchange.db, exchange.table_id)]
    require_party(len(sheets))
    if _is_about_fatigue(intent.change) and not exchange.house.pf_is_hp:
        # In a mixed party "PF" is fatigue, and does not wound those who have none.
        sheets = [sheet for sheet in sheets if sheet.system == "gurps"] or sheets
    results = [_outcome(replace(intent.change, who=sheet.name), exchange) for sheet in sheets]
    # The length of a rest is said once, at the end.
    told = [replace(each, rest_seconds=None) if isinstance(each, PoolsChanged) else each for each in results[:-1]]
    return _in_one_answer([*told, results[-1]])


def _together(intent: Together, exchange: Exchange) -> Result:
    results: list[Result] = []
    with all_or_nothing(exchange.db):
        for change in intent.changes:
            result = _outcome(change, exchange)
            if result.intent in ("refused", "clarify"):
                exchange.extras = exchange.whispers = exchange.for_the_gm = ()
                raise Refusal(result)
            results += result.changes if isinstance(result, SeveralChanges) else [result]
    return _in_one_answer(results)


def _is_about_fatigue(change: ChangePool | Rest | Recover) -> bool:
    return not _is_a_long_rest(change) and (isinstance(change, Rest) or change.pool in ("fp", "ambiguous"))


def _is_a_long_rest(change: ChangePool | Rest | Recover) -> bool:
    if isinstance(change, Rest):
        return change.seconds >= LONG_REST_SECONDS
    return isinstance(change, Recover) and change.is_sleep


def _outcome(change: Intent, exchange: Exchange) -> Result:
    try:
        return exchange.perform(change)
    except Refusal as refusal:
        return refusal.result


def _in_one_answer(results: list[Result]) -> Result:
    return results[0] if len(results) == 1 else SeveralChanges(tuple(results))


def charges(request: Request, result: GameResult, exchange: Exchange) -> list[Result]:
    if not (result.fp_lost or result.hp_lost):
        return []
    for played in result.played if isinstance(result, SeveralResults) else [result]:
        character = find_character(played.who, exchange)
        if character and may_change(character, exchange):
            state = character.sheet.state
            fp_lost, hp_lost = played.fp_lost if state.fp else 0, played.hp_lost if state.hp else 0
            if fp_lost or hp_lost:
                told = isinstance(played, LastingResult) and state.fp == Pool(played.stamina.fp, played.stamina.max_fp)
                tell(partial(change_pools, character, -fp_lost, -hp_lost, exchange), exchange, fp_told=told)
    return []


def tell(change: Callable[[], PoolsChanged], exchange: Exchange, fp_told: bool = False) -> None:
    """Adds a change to the answer, ahead of whatever it brings on."""
    earlier = exchange.extras
    changed = replace(change(), fp_told=fp_told)
    exchange.extras = (*earlier, changed, *exchange.extras[len(earlier) :])


ACTIONS: dict[type, Action] = {
    ChangePool: _change_pool,
    MeantHitPoints: _meant_otherwise,
    MeantDamage: _meant_otherwise,
    Dealt: _dealt,
    Rest: _rest,
    Recover: _recover,
    Carry: _carry,
    ForParty: _for_party,
    Together: _together,
}
