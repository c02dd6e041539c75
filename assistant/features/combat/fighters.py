"""Who acts, and against whom."""

from collections.abc import Callable, Iterable

from assistant.features.combat.results import Objected, WhichOne
from assistant.features.combat.values import UNKNOWN_FOE, BookedCheck
from assistant.model.names import displayable
from assistant.model.notices import Declined, Lacking
from assistant.model.table_state import Character
from assistant.play.answers import move_on
from assistant.play.exchange import Exchange, Refusal
from assistant.play.fight import Fight
from assistant.play.finding import band_called, find_character, group_called, may_change, plays, required_character
from assistant.play.rolling import ask
from assistant.rules.footing import FALLEN, Due
from assistant.storage.questions import Pending

_MOST_CHOICES = 8


def fight_at(exchange: Exchange) -> Fight:
    """What is rolled in private leaves no trace at the table, and so could not enter its books."""
    if exchange.away:
        raise Refusal(Objected("in_private"))
    return Fight(exchange)


def actor(who: str, fight: Fight) -> Character:
    """With no name the GM means the NPC whose turn it is."""
    exchange, acting = fight.exchange, fight.acting
    is_the_gms = not who and exchange.is_gm and acting is not None and acting.owner is None
    return playable(acting if acting and is_the_gms else required_character(who, exchange), exchange)


def playable(character: Character, exchange: Exchange) -> Character:
    if not may_change(character, exchange):
        raise Refusal(Objected("not_yours", character.sheet.name))
    return character


def is_overruled(request: BookedCheck, exchange: Exchange) -> bool:
    return request.is_overruled and exchange.may_set


def require_able(character: Character, overruled: bool = False) -> None:
    for state in () if overruled else ("dead", "unconscious", "stunned"):
        if character.sheet.is_(state):
            raise Refusal(Objected(f"is_{state}", character.sheet.name))


def foe_of(character: Character, name: str, fight: Fight) -> Character:
    """Of several that fit, the last one fought, or the only one that stands."""
    exchange, last = fight.exchange, fight.footing(character).target
    is_described, name = name == UNKNOWN_FOE, name.removeprefix(UNKNOWN_FOE)
    if name:
        found = _answering_to(name, fight) or list(filter(None, [find_character(name, exchange)]))
    else:
        cast = [each.character for each in fight.order.fighters] if fight.order else [last]
        found = [each for each in map(fight.character, cast) if each and bool(each.owner) != bool(character.owner)]
        found = found or list(filter(None, [fight.character(last)]))
    found = [each for each in found if each.id != character.id]
    present = {each.character for each in fight.order.fighters} if fight.order else set()
    found = [each for each in found if each.id in present] or found
    standing = [each for each in found if not each.sheet.is_(*FALLEN)] or found
    attackers = (
        [each for each in standing if fight.footing(each).target == character.id] if not name and standing[1:] else []
    )
    meant = [each for each in standing if each.id == last] or (attackers if len(attackers) == 1 else standing)
    meant = standing if is_described else meant
    if not meant and name:
        raise Refusal(Lacking("no_character", displayable(name)))
    if len(meant) != 1:
        raise which("which_foe", (each.sheet.name for each in meant), exchange)
    if meant[0].hidden:
        raise Refusal(Declined("still_hidden", meant[0].sheet.name))
    return meant[0]


def _answering_to(name: str, fight: Fight) -> list[Character]:
    """A model that is in the turn order keeps its name to itself."""
    group = group_called(name, fight.exchange)
    band = [] if group or fight.order is None else band_called(name, fight.exchange)
    model = find_character(name, fight.exchange) if band else None
    is_fighting = model and fight.order and any(each.character == model.id for each in fight.order.fighters)
    return group or ([] if is_fighting else band)


def which(cause: str, choices: Iterable[str], exchange: Exchange) -> Refusal:
    """The answer is added to the message, which is then read again."""
    answers = tuple(dict.fromkeys(choices))[:_MOST_CHOICES]
    move_on(exchange)
    ask(exchange, Pending("wording", around=(f"{exchange.reworded or exchange.incoming.text},", ""), answers=answers))
    return Refusal(WhichOne("which_foe" if cause == "which_foe" else "which_attack", answers))


def first_due(
    who: str, fight: Fight, *kinds: str, unless: Callable[[Due], bool] = lambda due: False
) -> tuple[Character, Due] | None:
    """With whose sheet it is about. The first kind says whose roll it is: with no name, the sender's or an NPC's."""
    exchange = fight.exchange
    named = [each.id for each in _answering_to(who, fight) or [required_character(who, exchange)]] if who else []
    for holder, due in fight.all_dues():
        owing = fight.owed_by(holder, due, kinds[0])
        is_theirs = owing.id in named if who else plays(owing, exchange) or (not owing.owner and exchange.keeps_npcs)
        if due.kind in kinds and is_theirs and not unless(due):
            return holder, due
    return None
