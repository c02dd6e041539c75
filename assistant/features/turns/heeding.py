"""Notes who has had their say. People often play a turn in story alone, and then nobody passes it."""

from msgspec.structs import replace

from assistant.features.turns.values import TurnOrder
from assistant.language.lexicon import entries, languages, read
from assistant.language.references import ORDINALS
from assistant.model.intent import Intent, Undo
from assistant.model.names import fold, kind_of
from assistant.model.requests import Again, CallForRoll, Correct, Request
from assistant.model.table_state import Character, Turns
from assistant.play.exchange import Exchange
from assistant.play.fight import Fight
from assistant.play.finding import plays

_OPENING_WORDS = 4
_SHORTEST_STORY = 9
_NO_DEED = (TurnOrder, Undo, Correct, Again)


def heeded(intent: Intent | None, exchange: Exchange) -> Turns | None:
    """The order as it is after these words, or None if they change nothing."""
    fight = Fight(exchange)
    order = fight.order
    if order is None or order.spoken_next == fight.turn or (intent and intent.only_looks):
        return None
    acting = fight.acting
    is_theirs = ((acting and acting.player) or exchange.gm_id) == exchange.person_id
    if is_theirs and order.spoken != fight.turn and not exchange.addressed:
        order = replace(order, spoken=fight.turn)
    following = fight.up_next() if intent is None or _is_a_deed(intent, exchange) else None
    if acting and following and _is_played_by(following, intent, acting, fight):
        order = replace(order, spoken_next=fight.turn)
    return None if order is fight.order else order


def _is_a_deed(intent: Intent, exchange: Exchange) -> bool:
    """Words to the assistant that roll nothing ask something, or keep the books."""
    return not isinstance(intent, _NO_DEED) and (isinstance(intent, Request) or not exchange.addressed)


def _is_played_by(following: Character, intent: Intent | None, acting: Character, fight: Fight) -> bool:
    """A player by a request, or by more than a remark on the last blow; an NPC by a story that opens with it."""
    exchange = fight.exchange
    if following.owner is not None:
        text = exchange.incoming.text
        is_told = intent is not None or (len(text.split()) >= _SHORTEST_STORY and "?" not in text)
        return is_told and plays(following, exchange) and not fight.dues(following)
    opening = " ".join(fold(exchange.incoming.text).split()[:_OPENING_WORDS])
    is_named = any(f" {name} " in f" {opening} " for name in _called(following))
    return (
        exchange.is_gm
        and is_named
        and (fight.footing(acting).target != following.id or isinstance(intent, CallForRoll))
    )


def _called(character: Character) -> list[str]:
    """Also "l'altro", "il secondo"."""
    name = fold(character.sheet.name)
    keys = ("other", *(key for key, number in ORDINALS.items() if name.endswith(f" {number}"))) * bool(kind_of(name))
    words = [word for lang in languages() for key in keys for word in entries(read(lang)["cues"]["described"][key])]
    return [name, *words]
