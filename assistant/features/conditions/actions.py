"""Defining, switching and deleting the table's conditions, such as darkness."""

from msgspec.structs import replace

from assistant.features.conditions.values import Condition, ConditionHinted, ConditionsShown
from assistant.limits import CONDITIONS
from assistant.model.names import displayable, fold
from assistant.model.notices import Declined, Lacking
from assistant.model.requests import Request
from assistant.model.result import Result
from assistant.model.rolls import GameResult
from assistant.model.table_state import NamedModifier
from assistant.play.conditioning import named_in, resembled_by
from assistant.play.exchange import Exchange, Refusal
from assistant.play.finding import checked_name
from assistant.play.game import Action
from assistant.play.terms import OneRoll, check_of
from assistant.play.undo import keep_for_undo
from assistant.storage import conditions
from assistant.storage.changes import Change, EarlierConditions


def _condition(intent: Condition, exchange: Exchange) -> Result:
    known = conditions.every(exchange.db, exchange.table_id)
    if intent.action == "list" or (intent.action in ("define", "on") and not intent.name):
        return ConditionsShown("list", tuple(known))
    exchange.require_settings()
    changed = _switched_off(intent, known) if intent.action in ("off", "delete") else [_defined(intent, known)]
    if changed:
        keys = {condition.key for condition in changed}
        kept = [condition for condition in known if condition.key not in keys]
        conditions.replace_all(exchange.db, exchange.table_id, kept if intent.action == "delete" else kept + changed)
        keep_for_undo(exchange, Change(EarlierConditions(known)))
        exchange.share()
    return ConditionsShown(intent.action, tuple(changed))


def _defined(intent: Condition, known: list[NamedModifier]) -> NamedModifier:
    name, switch_on = checked_name(intent.name), intent.action == "on"
    if intent.value is None:
        meant = _meant(name, known)
        if meant is None:
            raise Refusal(Lacking("condition_value", name))
        return replace(
            meant, scene_wide=meant.scene_wide or switch_on, only_on=intent.only_on if switch_on else meant.only_on
        )
    earlier = next((condition for condition in known if condition.key == fold(name)), None)
    if earlier is None and len(known) >= CONDITIONS:
        raise Refusal(Declined("too_many_conditions", limit=CONDITIONS))
    scene_wide = switch_on or (earlier is not None and earlier.scene_wide)
    return NamedModifier(
        fold(name),
        name,
        intent.value,
        scene_wide,
        intent.synonyms,
        intent.only_on if switch_on or not earlier else earlier.only_on,
    )


def _switched_off(intent: Condition, known: list[NamedModifier]) -> list[NamedModifier]:
    if not intent.name:
        return [replace(each, scene_wide=False) for each in known if each.scene_wide or intent.action == "delete"]
    meant = _meant(intent.name, known)
    if meant is None:
        raise Refusal(Lacking("no_condition", displayable(intent.name)))
    return [replace(meant, scene_wide=False)]


def _meant(name: str, known: list[NamedModifier]) -> NamedModifier | None:
    named = named_in(name, known)
    return named[0] if len(named) == 1 else None


def condition_hint(request: Request, result: GameResult, exchange: Exchange) -> list[Result]:
    if not isinstance(request, OneRoll) or not (check := check_of(request)).notes:
        return []
    applied = {modifier.reason for modifier in check.modifiers}
    unapplied = [each for each in conditions.every(exchange.db, exchange.table_id) if each.name not in applied]
    resembling = resembled_by(check.notes, unapplied)
    return [ConditionHinted(resembling)] if resembling else []


ACTIONS: dict[type, Action] = {Condition: _condition}
