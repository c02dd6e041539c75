"""Fatigue, hit points, rest and load."""

from msgspec.structs import replace

from assistant.features.feats.values import LastingResult
from assistant.features.pools.values import (
    Carry,
    ChangePool,
    ForParty,
    LoadChanged,
    PoolsChanged,
    Recover,
    Rest,
    Together,
)
from assistant.model.intent import Intent
from assistant.model.notices import Declined, Lacking
from assistant.model.requests import Request
from assistant.model.result import Result
from assistant.model.rolls import GameResult, SeveralResults
from assistant.model.sheet import Sheet
from assistant.model.table_state import Character
from assistant.play.exchange import Exchange, Refusal
from assistant.play.finding import changeable_character, find_character, is_concealed, may_change, require_party
from assistant.play.game import Action
from assistant.play.undo import save
from assistant.rules.character import (
    REST_SECONDS_PER_FP,
    Pool,
    Threshold,
    injury_from_fatigue,
    survival_rolls,
    thresholds_crossed,
    value_of,
)
from assistant.storage import characters
from assistant.storage.store import all_or_nothing


def _change_pool(intent: ChangePool, exchange: Exchange) -> Result:
    character = changeable_character(intent.who, exchange)
    sheet = character.sheet
    if intent.pool == "fp" or (intent.pool == "ambiguous" and sheet.system == "gurps"):
        _require_fatigue(sheet)
        return replace(change_pools(character, intent.change, 0, exchange), about="fp")
    if sheet.state.hp is None:
        return Lacking("no_hp", sheet.name)
    return replace(change_pools(character, 0, intent.change, exchange), about="hp")


def _rest(intent: Rest, exchange: Exchange) -> Result:
    character = changeable_character(intent.who, exchange)
    _require_fatigue(character.sheet)
    if intent.seconds < 0:
        return Declined("negative")
    rested = change_pools(character, int(intent.seconds // REST_SECONDS_PER_FP), 0, exchange)
    return replace(rested, about="fp", rest_seconds=intent.seconds)


def _recover(intent: Recover, exchange: Exchange) -> Result:
    character = changeable_character(intent.who, exchange)
    sheet = character.sheet
    pool = intent.pool if intent.pool != "ambiguous" else "fp" if sheet.system == "gurps" else "hp"
    if pool == "fp":
        _require_fatigue(sheet)
    elif sheet.state.hp is None and (pool or sheet.state.fp is None):
        return Lacking("no_hp", sheet.name)
    recovered = change_pools(
        character, 0 if pool == "hp" else sheet.fp_lost, 0 if pool == "fp" else sheet.hp_lost, exchange
    )
    unchanged = not (recovered.fp_change or recovered.hp_change)
    return replace(recovered, about=pool or ("hp" if sheet.state.hp else "fp")) if unchanged else recovered


def _carry(intent: Carry, exchange: Exchange) -> Result:
    character = changeable_character(intent.who, exchange)
    if intent.kg < 0 and not intent.relative:
        return Declined("negative")
    load = max(0.0, round(character.sheet.load + intent.kg if intent.relative else intent.kg, 3))
    sheet = replace(character.sheet, load=load)
    save(exchange, (character, replace(character, sheet=sheet)))
    exchange.share()
    encumbers = sheet.system == "gurps" and bool(value_of("basic_lift", sheet.attributes))
    return LoadChanged(sheet.name, None if is_concealed(character, exchange) else sheet.state, encumbers)


def change_pools(character: Character, fp_change: int, hp_change: int, exchange: Exchange) -> PoolsChanged:
    """Changes are negative for a loss. Nothing recovers past its maximum."""
    old = character.sheet
    before = old.state
    injury = injury_from_fatigue(before.fp.left, -fp_change) if before.fp and before.hp else 0
    new = replace(old, fp_lost=max(0, old.fp_lost - fp_change), hp_lost=max(0, old.hp_lost - hp_change + injury))
    after = new.state
    save(exchange, (character, replace(character, sheet=new)))
    exchange.share()
    changes = old.fp_lost - new.fp_lost, old.hp_lost - new.hp_lost
    changed = PoolsChanged(new.name, *changes, after, _crossed(old, new), _survivals(old, new), d20=after.d20)
    if not is_concealed(character, exchange):
        return changed
    # Even a threshold would tell the players how much the NPC can take.
    if changed.thresholds and not exchange.incoming.anonymous:
        exchange.whisper(changed)
    return PoolsChanged(new.name, fp_change, hp_change, None, d20=after.d20)


def _crossed(old: Sheet, new: Sheet) -> tuple[Threshold, ...]:
    crossed = thresholds_crossed(old.state, new.state)
    if new.system == "gurps":
        return crossed
    return ("down",) if "consciousness" in crossed else ()


def _survivals(old: Sheet, new: Sheet) -> int:
    before, after = old.state.hp, new.state.hp
    return survival_rolls(before, after) if before and after else 0


def _require_fatigue(sheet: Sheet) -> None:
    if sheet.system == "d20":
        raise Refusal(Declined("no_fatigue", sheet.name))
    if sheet.state.fp is None:
        raise Refusal(Lacking("no_fp", sheet.name))


def _for_party(intent: ForParty, exchange: Exchange) -> Result:
    exchange.require_gm()
    sheets = [member.sheet for member in characters.party(exchange.db, exchange.table_id)]
    require_party(len(sheets))
    if _is_about_fatigue(intent.change):
        # In a mixed party "PF" is fatigue, and does not wound those who have none.
        sheets = [sheet for sheet in sheets if sheet.system == "gurps"] or sheets
    results = [_outcome(replace(intent.change, who=sheet.name), exchange) for sheet in sheets]
    # The length of a rest is said once, at the end.
    told = [replace(each, rest_seconds=None) if isinstance(each, PoolsChanged) else each for each in results[:-1]]
    return _in_one_answer([*told, results[-1]], exchange)


def _together(intent: Together, exchange: Exchange) -> Result:
    results: list[Result] = []
    with all_or_nothing(exchange.db):
        for change in intent.changes:
            result = _outcome(change, exchange)
            if result.intent in ("refused", "clarify"):
                exchange.extras = exchange.whispers = ()
                raise Refusal(result)
            results += (result, *exchange.extras)
            exchange.extras = ()
    return _in_one_answer(results, exchange)


def _is_about_fatigue(change: ChangePool | Rest | Recover) -> bool:
    return isinstance(change, Rest) or change.pool in ("fp", "ambiguous")


def _outcome(change: Intent, exchange: Exchange) -> Result:
    try:
        return exchange.perform(change)
    except Refusal as refusal:
        return refusal.result


def _in_one_answer(results: list[Result], exchange: Exchange) -> Result:
    for result in results[1:]:
        exchange.also(result)
    return results[0]


def charges(request: Request, result: GameResult, exchange: Exchange) -> list[Result]:
    if not (result.fp_lost or result.hp_lost):
        return []
    charges: list[Result] = []
    for played in result.played if isinstance(result, SeveralResults) else [result]:
        character = find_character(played.who, exchange)
        if character and may_change(character, exchange):
            state = character.sheet.state
            fp_lost, hp_lost = played.fp_lost if state.fp else 0, played.hp_lost if state.hp else 0
            if fp_lost or hp_lost:
                told = isinstance(played, LastingResult) and state.fp == Pool(played.stamina.fp, played.stamina.max_fp)
                charges.append(replace(change_pools(character, -fp_lost, -hp_lost, exchange), fp_told=told))
    return charges


ACTIONS: dict[type, Action] = {
    ChangePool: _change_pool,
    Rest: _rest,
    Recover: _recover,
    Carry: _carry,
    ForParty: _for_party,
    Together: _together,
}
