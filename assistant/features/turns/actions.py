"""The turn order: by Basic Speed, then DX; or by a d20 initiative roll, then its bonus."""

from msgspec import Struct
from msgspec.structs import replace

from assistant.features.turns.bands import mustered
from assistant.features.turns.passing import advanced, end_states, first_able, opened, undealt_damage, unmade_rolls
from assistant.features.turns.places import called, identity, places_ahead, places_to
from assistant.features.turns.values import RoundBegun, StillHidden, TurnOrder, TurnsShown
from assistant.limits import TURN_ORDER_PLACES
from assistant.model.names import displayable, fold, is_a_model
from assistant.model.notices import Declined, Lacking
from assistant.model.requests import D20Check
from assistant.model.result import Result
from assistant.model.rolls import D20Roll
from assistant.model.sheet import System
from assistant.model.table_state import Character, Fighter, Turns
from assistant.play.exchange import Exchange, Refusal
from assistant.play.fight import Fight
from assistant.play.finding import is_concealed
from assistant.play.game import Action
from assistant.play.hiding import require_in_play
from assistant.play.levels import learned
from assistant.play.prompts import prompt_for
from assistant.play.undo import begin_step, keep_for_undo
from assistant.rules.character import level_of, value_of
from assistant.rules.footing import FALLEN
from assistant.rules.terms import Edge
from assistant.storage import characters, turns
from assistant.storage.changes import Change, EarlierTurns


class Entrant(Struct, frozen=True):
    """`number` is a speed or a bonus or, if it `is_rolled`, an initiative total."""

    who: Character | str
    number: float | None = None
    edge: Edge | None = None
    is_rolled: bool = False


def _turn_order(intent: TurnOrder, exchange: Exchange) -> Result:
    stored = turns.current(exchange.db, exchange.table_id)
    order = stored and _without_deleted(stored, exchange)
    if intent.action == "start" or (order is None and intent.action == "add"):
        exchange.require_settings()
        started, left_out = _start(intent, exchange)
        return opened(replace(_keep(stored, started, exchange), left_out=left_out, event=intent.action), exchange)
    if order is None:
        return Lacking("no_turns")
    if intent.action == "show":
        fight = Fight(exchange)
        shown = replace(_shown(order, exchange), up_next=fight.following() if fight.up_next() else None)
        exchange.also(*(prompt_for(*due, fight) for due in fight.all_dues()[:1]))
        return replace(shown, is_brief=intent.is_brief)
    if intent.action == "next":
        return _pass(intent, stored, order, exchange)
    exchange.require_settings()
    if intent.action == "end":
        end_states(order, exchange)
        return _keep(stored, None, exchange)
    entrants = _entrants(intent, exchange)
    if intent.action == "add":
        # Naming someone who is already there must not roll their initiative again.
        present = {fighter.character for fighter in order.fighters}
        entrants += [Entrant(each) for band in intent.bands for each in mustered(band, present, exchange)]
        entrants = [each for each in entrants if each != Entrant(each.who) or not _is_among(each.who, present)]
    changed = (_add if intent.action == "add" else _remove)(order, entrants, exchange)
    shown = _keep(stored, changed, exchange)
    if changed is None:
        return shown
    staying = set(map(identity, changed.fighters))
    gone = tuple(_name(each, exchange) for each in order.fighters if identity(each) not in staying)
    shown = replace(shown, event=intent.action, gone=gone)
    return shown if changed.fighters[changed.position] == order.fighters[order.position] else opened(shown, exchange)


def _is_among(who: Character | str, present: set[int | None]) -> bool:
    return isinstance(who, Character) and who.id in present


def _start(intent: TurnOrder, exchange: Exchange) -> tuple[Turns, tuple[str, ...]]:
    """Everyone at the table takes part, unless the message picks its own NPCs or its own players' characters."""
    banded = [each for band in intent.bands for each in mustered(band, set(), exchange)]
    entrants = _entrants(intent, exchange)
    named = [each.who for each in entrants if isinstance(each.who, Character)]
    others = [] if any(character.owner for character in named) else characters.party(exchange.db, exchange.table_id)
    if not named:
        keys = characters.names(exchange.db, exchange.table_id)
        others += [
            each
            for each in characters.every(exchange.db, exchange.table_id)
            if each.owner is None
            and not each.is_retired
            and not each.sheet.is_(*FALLEN)
            and not is_a_model(fold(each.sheet.name), keys)
        ]
    others += [each for each in banded if each not in others]
    systems = [character.sheet.system for character in named + others]
    system = intent.system or ("d20" if systems.count("d20") > systems.count("gurps") else "gurps")
    left_out = [each for each in others if system == "gurps" and _speed(each) is None]
    entrants = [*(Entrant(each) for each in others if each not in left_out), *entrants]
    if not entrants:
        raise Refusal(Lacking("no_fighters"))
    fighters = _joined((), entrants, system, exchange)
    if exchange.is_gm and exchange.sender.has_hidden:
        everyone = characters.every(exchange.db, exchange.table_id, hidden=True)
        if hidden := tuple(each.sheet.name for each in everyone if each.hidden):
            exchange.tell_the_gm(StillHidden(hidden))
    order = Turns(system, fighters, began=begin_step(exchange), start=begin_step(exchange))
    return replace(order, position=first_able(order, exchange)), tuple(
        each.sheet.name for each in left_out if not is_concealed(each, exchange)
    )


def _pass(intent: TurnOrder, stored: Turns | None, order: Turns, exchange: Exchange) -> Result:
    ahead = places_ahead(intent, order, exchange)
    if not ahead:
        return _shown(order, exchange)
    dropped, undealt = unmade_rolls(exchange), undealt_damage(exchange)
    following, passed_over = advanced(order, exchange, ahead)
    shown = _keep(stored, following, exchange, passed=True)
    exchange.made_a_move = False
    return opened(replace(shown, event="next", dropped=dropped, undealt=undealt, passed_over=passed_over), exchange)


def take_turn(number: int, exchange: Exchange) -> bool:
    """Tables forget to pass the turn, so it follows whoever acts. What was due stays due for a round."""
    fight = Fight(exchange)
    before, taker = fight.order, fight.character(number)
    if not (before and taker and (ahead := places_to(taker, fight))):
        return False
    order, _ = advanced(before, exchange, ahead)
    latest = before.fighters[order.position].began
    has_had_one = latest > before.start or order.position == 0
    since_own_turn = min(latest + has_had_one, before.began)
    _keep(before, replace(order, dues_from=max(fight.dues_from, since_own_turn)), exchange, passed=True)
    if order.round != before.round:
        exchange.preface += (RoundBegun(order.round),)
    return True


def _add(order: Turns, entrants: list[Entrant], exchange: Exchange) -> Turns | None:
    acting = identity(order.fighters[order.position])
    fighters = _joined(order.fighters, entrants, order.system, exchange)
    return replace(order, fighters=fighters, position=list(map(identity, fighters)).index(acting))


def _remove(order: Turns, entrants: list[Entrant], exchange: Exchange) -> Turns | None:
    leaving = {each.who.id if isinstance(each.who, Character) else fold(each.who) for each in entrants}
    if leaving.isdisjoint(map(identity, order.fighters)):
        who = entrants[0].who
        raise Refusal(Lacking("not_in_turns", who.sheet.name if isinstance(who, Character) else who))
    stays = [identity(fighter) not in leaving for fighter in order.fighters]
    left = _keeping(order, stays)
    return left if left is None or stays[order.position] else advanced(left, exchange, ahead=0)[0]


def _without_deleted(order: Turns, exchange: Exchange) -> Turns | None:
    names = characters.names_by_id(exchange.db, exchange.table_id)
    return _keeping(order, [not each.character or each.character in names for each in order.fighters])


def _keeping(order: Turns, stays: list[bool]) -> Turns | None:
    """When whoever is acting leaves, the turn passes on."""
    fighters = tuple(fighter for fighter, stay in zip(order.fighters, stays, strict=True) if stay)
    if not fighters:
        return None
    rounds, position = divmod(sum(stays[: order.position]), len(fighters))
    return replace(order, fighters=fighters, position=position, round=order.round + rounds)


def _entrants(intent: TurnOrder, exchange: Exchange) -> list[Entrant]:
    return [
        Entrant(who, number, dict(intent.edges).get(name), intent.are_rolled)
        for name, number in intent.entries
        for who in called(name, exchange)
    ]


def _joined(
    present: tuple[Fighter, ...], entrants: list[Entrant], system: System, exchange: Exchange
) -> tuple[Fighter, ...]:
    if len(present) + len(entrants) > TURN_ORDER_PLACES:
        raise Refusal(Declined("too_many_fighters", limit=TURN_ORDER_PLACES))
    marks = {identity(each): {"began": each.began, "before": each.before} for each in present}
    newcomers = [_fighter(entrant, system, exchange) for entrant in entrants]
    newcomers = [replace(each, **marks.get(identity(each), {"began": begin_step(exchange)})) for each in newcomers]
    fighters = {identity(fighter): fighter for fighter in (*present, *newcomers)}
    return tuple(sorted(fighters.values(), key=lambda fighter: (-fighter.score, -fighter.tiebreak)))


def _fighter(entrant: Entrant, system: System, exchange: Exchange) -> Fighter:
    who, number = entrant.who, entrant.number
    if isinstance(who, str):
        fighter, dexterity = Fighter(0, name=who), 0
    else:
        require_in_play(who)
        fighter = Fighter(0, character=who.id, concealed=who.owner is None and number is None)
        dexterity = level_of("dx", who.sheet.attributes) or 0
        if number is None:
            number = _speed(who) if system == "gurps" else _initiative(who)
    if system == "d20" and entrant.is_rolled:
        return replace(fighter, score=number or 0)
    if system == "d20":
        die, bonus = _d20(entrant.edge, exchange), int(number or 0)
        return replace(fighter, score=die + bonus, tiebreak=bonus, die=die)
    if number is None:
        raise Refusal(Lacking("no_speed", displayable(_name(fighter, exchange))))
    return replace(fighter, score=number, tiebreak=dexterity)


def _d20(edge: Edge | None, exchange: Exchange) -> int:
    rolled = exchange.play(D20Check(edge=edge))
    if not isinstance(rolled, D20Roll):
        raise Refusal(rolled)
    return rolled.natural


def _speed(character: Character) -> float | None:
    return value_of("basic_speed", character.sheet.attributes)


def _initiative(character: Character) -> int | None:
    if character.sheet.system != "d20":
        return None
    bonus = learned(character.sheet, "initiative")
    return learned(character.sheet, "dx") if bonus is None else bonus


def _name(fighter: Fighter, exchange: Exchange) -> str:
    character = characters.numbered(exchange.db, fighter.character) if fighter.character else None
    return character.sheet.name if character else fighter.name


def _keep(before: Turns | None, after: Turns | None, exchange: Exchange, passed: bool = False) -> TurnsShown:
    keep_for_undo(exchange, Change(EarlierTurns(before, passed)))
    turns.put(exchange.db, exchange.table_id, after)
    exchange.share()
    return TurnsShown("end") if after is None else _shown(after, exchange)


def _shown(order: Turns, exchange: Exchange) -> TurnsShown:
    cast = characters.by_number(exchange.db, [each.character for each in order.fighters if each.character])
    fighters = tuple(
        replace(each, name=cast[each.character].sheet.name) if each.character in cast else each
        for each in order.fighters
    )
    fallen = tuple(each.sheet.name for each in cast.values() if each.sheet.is_(*FALLEN))
    return TurnsShown("order", order.system, fighters, order.position, order.round, fallen=fallen)


ACTIONS: dict[type, Action] = {TurnOrder: _turn_order}
