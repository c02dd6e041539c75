"""States that are set by hand, and how everyone stands."""

from msgspec.structs import replace

from assistant.features.combat.fighters import playable
from assistant.features.combat.results import Stance, Standing, StatesSet
from assistant.features.combat.values import SetStates, ShowStanding
from assistant.limits import STATES, TURN_ORDER_PLACES
from assistant.model.notices import Declined
from assistant.model.result import Result
from assistant.model.table_state import Character
from assistant.play.exchange import Exchange, Refusal
from assistant.play.fight import Fight, with_states
from assistant.play.finding import group_called, is_concealed, required_character
from assistant.play.game import Action
from assistant.rules.footing import Status
from assistant.storage import characters

ALL_STATES = "*"
SHOCK = "shock"
_STEM = 5


def _set_states(intent: SetStates, exchange: Exchange) -> Result:
    fight = Fight(exchange)
    group = [
        playable(each, exchange)
        for who in (intent.who, *intent.others)
        for each in (who and group_called(who, exchange)) or [required_character(who, exchange)]
    ]
    if any(len(each.sheet.states) + len(intent.gained) > STATES for each in group if intent.gained):
        raise Refusal(Declined("too_many_states", limit=STATES))
    first, *others = [_with_states(intent, each, fight) for each in group]
    exchange.also(*others)
    exchange.share()
    exchange.note(awaits=None)
    return first


def _with_states(intent: SetStates, character: Character, fight: Fight) -> StatesSet:
    order, sheet = fight.order, character.sheet
    until = (order.round + intent.rounds, order.position) if order and intent.rounds else None
    named = [*intent.lost, *(each.key for each in intent.gained)]
    lost = [key for key in sheet.state_keys if ALL_STATES in intent.lost or any(_is_alike(key, each) for each in named)]
    lost += ["dying"] * ("unconscious" in intent.lost)
    gained = [replace(each, until=until) for each in intent.gained]
    sheet, footing = with_states(sheet, fight.footing(character), gained, lost)
    if SHOCK in intent.lost:
        footing = replace(footing, hurt=0, shock=0)
    fight.keep(character, footing, sheet)
    ended = tuple(each for each in character.sheet.states if each.key not in sheet.state_keys and not gained)
    ended += (Status(SHOCK, SHOCK),) * (SHOCK in intent.lost)
    return StatesSet(sheet, intent.rounds, until is not None, ended)


def _is_alike(key: str, said: str) -> bool:
    """The table's own words come in any gender and number."""
    return key == said or (min(len(key), len(said)) > _STEM and key[:-1] == said[:-1])


def _standing(intent: ShowStanding, exchange: Exchange) -> Result:
    fight = Fight(exchange)
    if fight.order:
        cast = list(filter(None, (fight.character(each.character) for each in fight.order.fighters)))
    else:
        cast = characters.party(exchange.db, exchange.table_id)
        cast += [
            each for each in characters.every(exchange.db, exchange.table_id) if not (each.owner or each.is_retired)
        ]
    owed = {fight.owed_by(holder, due).id: due.kind for holder, due in reversed(fight.all_dues())}
    following = fight.up_next()
    stances = [
        Stance(
            each.sheet,
            is_concealed(each, exchange),
            each.id == following.id if following else fight.is_acting(each),
            "aim" if fight.footing(each).aim else fight.footing(each).maneuver,
            fight.shock_ahead(each),
            owed.get(each.id, ""),
        )
        for each in cast[:TURN_ORDER_PLACES]
    ]
    shown = Standing(tuple(stances), fight.order.round if fight.order else None)
    if exchange.keeps_npcs and (hidden := [replace(each, concealed=False) for each in stances if each.concealed]):
        exchange.tell_the_gm(replace(shown, stances=tuple(hidden)))
    return shown


ACTIONS: dict[type, Action] = {SetStates: _set_states, ShowStanding: _standing}
