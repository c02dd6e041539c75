"""The rolls to stay up, awake and alive, to shake off a stun, and to heal by resting."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from assistant.features.combat.fighters import fight_at, first_due, playable
from assistant.features.combat.results import Objected, ResistanceResult
from assistant.features.combat.values import Damage, Resistance
from assistant.features.pools.actions import change_pools, tell
from assistant.features.turns.actions import take_turn
from assistant.features.turns.places import places_to
from assistant.limits import ROLL_IN_VIEW_SECONDS
from assistant.model.notices import Silence
from assistant.model.requests import Check, Modifier, Request, SuccessRoll
from assistant.model.result import HouseRules, Missing, Path, Result
from assistant.model.rolls import GameResult
from assistant.model.table_state import Character
from assistant.play.completion import Completion
from assistant.play.exchange import Exchange, Refusal
from assistant.play.fight import Fight, with_states, without
from assistant.play.finding import find_character, is_concealed, may_change
from assistant.play.prompts import tell_new_states
from assistant.play.rolling import roll
from assistant.rules.character import level_of
from assistant.rules.dice_source import DiceSource
from assistant.rules.footing import Due, Status
from assistant.rules.healing import healing_factor
from assistant.rules.injury import HIGH_PAIN_THRESHOLD
from assistant.rules.success import roll_against
from assistant.storage.questions import Pending

KINDS = ("death", "knockdown", "consciousness", "stun", "recovery")


def take_over(request: Request, exchange: Exchange) -> Request | None:
    """With no turn order, a plain roll on HT long after the wound is about something else."""
    if type(request) is not SuccessRoll or request.check.key not in ("ht", "iq"):
        return None
    with suppress(Refusal):
        fight = Fight(exchange)
        if found := first_due(request.check.who, fight, *KINDS):
            is_fresh = fight.order or exchange.replied_to or exchange.now - found[1].at <= ROLL_IN_VIEW_SECONDS
            is_meant = is_fresh and request.check.key == _attribute(*found) and may_change(found[0], exchange)
            return Resistance(request.check) if is_meant else None
        following = find_character(request.check.who, exchange) if fight.order else None
        if following and may_change(following, exchange) and places_to(following, fight):
            keys = [_attribute(following, due) for due in fight.ailing(following)]
            return Resistance(request.check) if request.check.key in keys else None
    return None


def roll_what_is_due(pending: Pending, exchange: Exchange) -> Result:
    """For a bare "I roll"."""
    fight = Fight(exchange)
    if first_due("", fight, *KINDS):
        return roll(Resistance(Check()), exchange)
    return roll(Damage(), exchange) if first_due("", fight, "damage") else Silence()


def _attribute(character: Character, due: Due) -> str:
    return "iq" if due.kind == "stun" and any(each.mental for each in character.sheet.states) else "ht"


def complete(resistance: Resistance, completion: Completion, path: Path) -> Request:
    if resistance.roller:
        return resistance
    exchange, check = completion.exchange, resistance.check
    character, due = _meant(resistance, fight_at(exchange))
    sheet, key = playable(character, exchange).sheet, _attribute(character, due)
    level = level_of(key, sheet.attributes) if check.level is None else check.level
    if level is None:
        raise Refusal(Missing((*path, "check", "level"), key, sheet.name))
    # The scene never touches these rolls, and a penalty that the player has counted is not taken again.
    is_counted = any(each.value == due.modifier for each in check.modifiers)
    own = [Modifier(due.modifier * (not is_counted), rule="wounded_part" if due.kind == "knockdown" else "below_zero")]
    if due.kind == "knockdown" and sheet.has("high_pain_threshold"):
        is_counted = any(each.value == HIGH_PAIN_THRESHOLD for each in check.modifiers)
        own.append(Modifier(HIGH_PAIN_THRESHOLD * (not is_counted), rule="high_pain_threshold"))
    modifiers = (*(each for each in own if each.value), *check.modifiers)
    return Resistance(
        Check("", key, level, modifiers, who=sheet.name, thrown=check.thrown),
        due.kind,
        healing_factor(sheet.state.hp.full if sheet.state.hp else 0) * (due.kind == "recovery"),
        roller=character.id,
        concealed=is_concealed(character, exchange),
    )


def _meant(resistance: Resistance, fight: Fight) -> tuple[Character, Due]:
    """A roll that opens a turn, or ends a day of rest, may also be asked for when it is not due."""
    who, kind = resistance.check.who, resistance.kind
    if found := (kind and first_due(who, fight, kind)) or (kind != "recovery" and first_due(who, fight, *KINDS)):
        return found
    if character := find_character(who, fight.exchange) or (
        fight.up_next() if not who and fight.exchange.is_gm else None
    ):
        possible = [Due("recovery")] if kind == "recovery" else list(fight.ailing(character))
        if due := min(possible, key=lambda each: each.kind != kind, default=None):
            return character, due
    raise Refusal(Objected("no_roll_due"))


def resolve(resistance: Resistance, dice: DiceSource, house: HouseRules) -> GameResult:
    check = resistance.check
    return ResistanceResult(check, roll_against(check.effective, dice, defense=True, thrown=check.thrown), resistance)


def enter(request: Request, result: GameResult, exchange: Exchange) -> list[Result]:
    if not isinstance(result, ResistanceResult):
        return []
    kind = result.request.kind
    if kind in ("consciousness", "stun"):
        take_turn(result.request.roller, exchange)
    fight = Fight(exchange)
    character = fight.character(result.request.roller)
    if character is None:
        return []
    footing = fight.footing(character)
    if due := next((each for each in footing.dues if each.kind == kind), None):
        exchange.follows, footing = due.step, without(footing, due)
    else:
        footing = replace(footing, checked=(*footing.checked, kind))
    lost = ["stunned"] * (kind == "stun" and result.succeeded)
    sheet, footing = with_states(character.sheet, footing, map(Status, result.states), lost)
    kept = fight.keep(character, footing, sheet)
    if result.states:
        tell_new_states(character.sheet, sheet, exchange)
    if result.request.heals and result.succeeded:
        tell(partial(change_pools, kept, 0, result.request.heals, exchange), exchange)
    exchange.note(name=sheet.name, hp_change=0)
    exchange.touch(character.id)
    return []
