"""Maneuvers that take no roll, and defenses that are asked for beforehand."""

from msgspec.structs import replace

from assistant.features.combat.defenses import answer_ahead
from assistant.features.combat.fighters import actor, fight_at, foe_of, playable, require_able
from assistant.features.combat.results import ManeuverTaken, Objected, OrderNoted
from assistant.features.combat.values import Maneuver, StandingOrder
from assistant.features.turns.actions import take_turn
from assistant.features.turns.values import TurnOrder
from assistant.language.arms import is_ranged
from assistant.model.names import fold
from assistant.model.result import Result
from assistant.model.table_state import Character
from assistant.play.exchange import Exchange
from assistant.play.fight import Fight
from assistant.play.finding import group_called, is_concealed, required_character
from assistant.play.game import Action
from assistant.play.prompts import defenses_of
from assistant.rules.attacks import MOST_EVALUATION, MOST_TURNS_OF_AIM, aim_bonus
from assistant.rules.footing import Focus, Footing
from assistant.storage import characters


def _maneuver(intent: Maneuver, exchange: Exchange) -> Result:
    fight = fight_at(exchange)
    character = actor(intent.who, fight)
    require_able(character, overruled=intent.kind == "nothing")
    footing, kind = fight.footing_to_act(character), intent.kind
    taken = ManeuverTaken(kind, character.sheet.name)
    changed = replace(footing, maneuver=kind, guard="", aim=None, evaluated=None)
    if kind in ("aim", "evaluate"):
        foe = foe_of(character, intent.foe, fight)
        earlier, most = (footing.aim, MOST_TURNS_OF_AIM) if kind == "aim" else (footing.evaluated, MOST_EVALUATION)
        focus = Focus(foe.id, min(1 + (earlier.value if earlier and earlier.target == foe.id else 0), most))
        changed = replace(changed, target=foe.id, **{"aim" if kind == "aim" else "evaluated": focus})
        bonus = _aim(character, footing, focus.value, exchange) if kind == "aim" else focus.value
        taken = replace(taken, foe=foe.sheet.name, bonus=bonus)
    elif kind == "all_out_defense":
        changed, taken = replace(changed, guard=intent.guard or "dodge"), replace(taken, guard=intent.guard or "dodge")
    elif kind == "nothing":
        changed = replace(changed, checked=(*changed.checked, "consciousness"))
    exchange.follows, exchange.made_a_move = 0, True
    if take_turn(character.id, exchange):
        fight = Fight(exchange)
        character = fight.character(character.id) or character
        changed = replace(changed, turn=fight.footing(character).turn)
    fight.keep(character, changed)
    exchange.share()
    exchange.note(awaits=None)
    if intent.ends_turn and fight.is_acting(character):
        exchange.also(exchange.perform(TurnOrder("next")))
    return taken


def _aim(character: Character, footing: Footing, turns: int, exchange: Exchange) -> int | None:
    """None unless it is plain which weapon will be shot."""
    ranged = [each for each in character.sheet.weapons if is_ranged(character.sheet, each) and not each.stowed]
    accuracies = {each.accuracy or 0 for each in [w for w in ranged if fold(w.name) == fold(footing.weapon)] or ranged}
    is_told = len(accuracies) == 1 and not is_concealed(character, exchange)
    return aim_bonus(accuracies.pop(), turns) if is_told else None


def _standing_order(intent: StandingOrder, exchange: Exchange) -> Result:
    fight = Fight(exchange)
    found = group_called(intent.who, exchange) if intent.who else _all_npcs(fight)
    group = [playable(each, exchange) for each in found or [required_character(intent.who, exchange)]]
    able = [each for each in group if not intent.defense or intent.defense in defenses_of(each.sheet)]
    if not able or group[0].sheet.system == "d20":
        return Objected("no_such_defense", group[0].sheet.name)
    exchange.follows = 0
    for character in able:
        fight.keep(character, replace(fight.footing(character), standing_order=intent.defense))
    for character in able if not exchange.apart else ():
        if any(due.kind == "defense" for due in fight.dues(character)):
            answer_ahead(character.id, exchange)
    exchange.share()
    return OrderNoted(tuple(each.sheet.name for each in able), intent.defense)


def _all_npcs(fight: Fight) -> list[Character]:
    """What a GM with no character means by no name."""
    exchange = fight.exchange
    if not exchange.is_gm or characters.active(exchange.db, exchange.table_id, exchange.person_id):
        return []
    return [each for each in characters.every(exchange.db, exchange.table_id) if not (each.owner or each.is_retired)]


ACTIONS: dict[type, Action] = {Maneuver: _maneuver, StandingOrder: _standing_order}
