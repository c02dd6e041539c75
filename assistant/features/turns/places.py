"""How many places the turn moves on, when it is passed and when someone simply acts."""

from collections.abc import Sequence

from assistant.features.turns.values import TurnOrder
from assistant.model.names import displayable, fold
from assistant.model.notices import Declined, Lacking, Silence
from assistant.model.table_state import Character, Fighter, Turns
from assistant.play.exchange import Exchange, Refusal
from assistant.play.fight import Fight
from assistant.play.finding import checked_name, find_character, group_called, plays
from assistant.rules.footing import FALLEN


def called(name: str, exchange: Exchange) -> Sequence[Character | str]:
    return group_called(name, exchange) or [find_character(name, exchange) or checked_name(name)]


def identity(fighter: Fighter) -> int | str:
    return fighter.character or fold(fighter.name)


def places_ahead(intent: TurnOrder, order: Turns, exchange: Exchange) -> int:
    """Only whoever runs the table may pass over others."""
    fight, size = Fight(exchange), len(order.fighters)
    acting = fight.character(order.fighters[order.position].character)
    if not (exchange.may_set or (acting and plays(acting, exchange))):
        return _places_for_the_next(intent, order, fight)
    if intent.entries:
        places = _places_of(intent.entries[0][0], order, exchange)
        ahead = places[0] + 1 if intent.is_over else next((at for at in places if at), 0)
    elif intent.round is not None:
        is_there = intent.round == order.round or (not intent.round and order.position == 0 and not fight.is_open())
        ahead = 0 if is_there else size - order.position
    else:
        place = fight.following() if order.spoken_next == fight.turn and exchange.may_set else None
        ahead = 1 if place is None else (place - order.position) % size
    return ahead if exchange.may_set else min(ahead, 1)


def _places_for_the_next(intent: TurnOrder, order: Turns, fight: Fight) -> int:
    """Whoever is next may take the turn, or end it, once the one before has had their say."""
    places = [next(fight.coming(), None), fight.following()] if fight.is_open() else []
    coming = [(at, fight.character(order.fighters[at].character)) for at in places if at is not None]
    place = next((at for at, character in coming if character and plays(character, fight.exchange)), None)
    if place is None:
        raise Refusal(Silence() if intent.may_be_talk else Declined("not_your_turn"))
    return (place - order.position) % len(order.fighters) + (
        intent.is_over or (order.spoken_next == fight.turn and place == places[0])
    )


def _places_of(name: str, order: Turns, exchange: Exchange) -> list[int]:
    """Of those of that name who can act."""
    found, size = called(name, exchange), len(order.fighters)
    able = [each for each in found if isinstance(each, str) or not each.sheet.is_(*FALLEN)] or found
    meant = {each.id if isinstance(each, Character) else fold(each) for each in able}
    places = [at for at in range(size) if identity(order.fighters[(order.position + at) % size]) in meant]
    if not places:
        raise Refusal(Lacking("not_in_turns", displayable(name)))
    return places


def places_to(taker: Character, fight: Fight) -> int:
    """0 if the turn stays: it is theirs, or not yet played, or they are making up for one that has just gone by."""
    order = fight.order
    if order is None or fight.is_acting(taker) or fight.footing(taker).maneuver == "wait":
        return 0
    is_open = fight.is_open()
    if not (is_open or (fight.exchange.is_gm and taker.owner is None and not fight.exchange.addressed)):
        return 0
    for passed, place in enumerate(fight.coming()):
        if order.fighters[place].character == taker.id:
            is_near = passed == 0 or 2 * passed < len(list(fight.coming()))
            is_due = is_near or (passed == 1 and is_open and fight.has_moved(taker))
            return (place - order.position) % len(order.fighters) if is_due else 0
    return 0
