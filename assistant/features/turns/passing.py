"""What happens when a turn passes: who is passed over, which states end, and what the next fighter is told."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from assistant.features.turns.values import Acting, TurnsShown
from assistant.model.table_state import Character, Fighter, Turns
from assistant.play.exchange import Exchange
from assistant.play.fight import Fight
from assistant.play.prompts import call_on, tell_new_states
from assistant.play.undo import begin_step, save
from assistant.rules.footing import FALLEN, POSTURES, Status
from assistant.storage import characters

_MOST_TARGETS = 4
_TO_STAY_ALIVE_OR_AWAKE = ("death", "knockdown", "consciousness")


def advanced(order: Turns, exchange: Exchange, ahead: int = 1) -> tuple[Turns, tuple[str, ...]]:
    """To the next who can act, with the names of the surprised, who lose that turn."""
    exchange.follows = 0  # So that whoever passed the turn can undo what that did to others' sheets.
    cast, size, surprised = _cast(order, exchange), len(order.fighters), []
    first = order.position + ahead
    for place in range(first, first + 2 * size):
        character = cast[place % size]
        if character and character.sheet.is_("surprised") and character not in surprised:
            surprised.append(character)
        elif not _has_fallen(character):
            break
    else:
        place = first
    (rounds, position), mark = divmod(place, size), begin_step(exchange)
    now = order.round + rounds, position
    for each in filter(None, cast):
        _lift(each, partial(_has_run_out, now, each in surprised), exchange)
    reached = {position, *(at % size for at in range(order.position + 1, first))}
    fighters = tuple(_on_turn(each, mark) if at in reached else each for at, each in enumerate(order.fighters))
    moved = replace(order, fighters=fighters, position=position, round=now[0], began=mark, dues_from=0)
    return moved, tuple(each.sheet.name for each in surprised)


def first_able(order: Turns, exchange: Exchange) -> int:
    return next((at for at, each in enumerate(_cast(order, exchange)) if not _has_fallen(each)), 0)


def unmade_rolls(exchange: Exchange) -> tuple[str, ...]:
    dues = Fight(exchange).all_dues()
    return tuple(dict.fromkeys(each.sheet.name for each, due in dues if due.kind in _TO_STAY_ALIVE_OR_AWAKE))


def undealt_damage(exchange: Exchange) -> tuple[str, ...]:
    fight = Fight(exchange)
    owing = (fight.owed_by(holder, due, "damage") for holder, due in fight.all_dues() if due.blow)
    return tuple(dict.fromkeys(each.sheet.name for each in owing))


def end_states(order: Turns, exchange: Exchange) -> None:
    """A roll to stay alive is still due afterwards, and so is a player's for a major wound."""
    fight = Fight(exchange)
    lasting = [
        (each, due) for each, due in fight.all_dues() if due.kind in ("death", *["knockdown"] * bool(each.owner))
    ]
    for holder in {each.id: each for each, _ in lasting}.values():
        dues = tuple(replace(due, turn=0, at=exchange.now) for each, due in lasting if each.id == holder.id)
        fight.keep(holder, replace(fight.footing(holder), dues=dues))
        exchange.touch(holder.id)
    for character in filter(None, _cast(order, exchange)):
        _lift(character, _ends_with_the_fight, exchange, is_told=False)


def opened(shown: TurnsShown, exchange: Exchange) -> TurnsShown:
    fight = Fight(exchange)
    assert fight.order is not None
    cast, at = _cast(fight.order, exchange), shown.position
    coming = [each.name for each, who in zip(shown.fighters, cast, strict=True) if not _has_fallen(who)]
    ahead = sum(not _has_fallen(who) for who in cast[: at + 1])
    shown = replace(shown, following=coming[ahead % len(coming)] if coming else "")
    exchange.note(awaits=None)
    if (character := cast[at]) is None:
        return shown
    sheet = character.sheet
    exchange.touch(character.id)
    if character.owner is not None:
        call_on(character, exchange)
    foes = [each for each in cast if each and not _has_fallen(each) and bool(each.owner) != bool(character.owner)]
    names = [each.sheet.name for each in foes] if sheet.weapons and not sheet.is_("stunned", *FALLEN) else []
    shock = fight.footing(character).shock if character.owner else 0
    return replace(shown, acting=Acting(sheet.states, shock, tuple(names[:_MOST_TARGETS])))


def _cast(order: Turns, exchange: Exchange) -> list[Character | None]:
    found = characters.by_number(exchange.db, [each.character for each in order.fighters if each.character])
    return [found.get(each.character or 0) for each in order.fighters]


def _on_turn(fighter: Fighter, mark: int) -> Fighter:
    return replace(fighter, began=mark, before=fighter.began)


def _has_fallen(character: Character | None) -> bool:
    return character is not None and character.sheet.is_(*FALLEN)


def _has_run_out(now: tuple[int, int], lost_a_turn: bool, status: Status) -> bool:
    return (status.until is not None and status.until <= now) or (status.key == "surprised" and lost_a_turn)


def _ends_with_the_fight(status: Status) -> bool:
    return status.until is not None or status.key in ("stunned", "surprised", *POSTURES)


def _lift(character: Character, ends: Callable[[Status], bool], exchange: Exchange, is_told: bool = True) -> None:
    sheet = replace(character.sheet, states=tuple(each for each in character.sheet.states if not ends(each)))
    if sheet.states != character.sheet.states:
        save(exchange, (character, replace(character, sheet=sheet)))
        if is_told and any(each.until for each in character.sheet.states if ends(each)):
            tell_new_states(character.sheet, sheet, exchange)
