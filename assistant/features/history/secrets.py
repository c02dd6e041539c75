"""Secret rolls: making, listing and revealing them."""

from assistant.features.history.values import Listing, Reveal, Revealed, ShowSecrets
from assistant.limits import HISTORY_ROLLS
from assistant.model.names import fold
from assistant.model.notices import Denied
from assistant.model.records import Entry
from assistant.model.requests import PartyRoll, Secret
from assistant.model.result import Result
from assistant.model.rolls import GameResult
from assistant.play import in_view
from assistant.play.answers import move_on
from assistant.play.exchange import Exchange, Refusal
from assistant.play.finding import find_character
from assistant.play.game import Action
from assistant.play.party import roll_for_party
from assistant.play.recall import opened, replayed
from assistant.play.rolling import roll
from assistant.rules.limits import LARGEST_NUMBER
from assistant.storage import chats, people, rolls
from assistant.storage.rolls import PUBLIC, StoredRoll


def _secret(intent: Secret, exchange: Exchange) -> Result:
    move_on(exchange)
    if isinstance(intent.request, PartyRoll):
        return roll_for_party(intent.request, exchange, secret=True)
    return roll(intent.request, exchange, secret=True, tells_outcome=intent.tells_outcome)


def _show(intent: ShowSecrets, exchange: Exchange) -> Result:
    exchange.require_person()
    found = _own_secrets(exchange, HISTORY_ROLLS)
    entries = tuple(replayed(secret, exchange.game) for secret in reversed(found))
    # The group reads the same whether or not there are any.
    return exchange.privately(Listing(entries, secrets_of=chats.table_name(exchange.db, exchange.table_id)))


def _reveal(intent: Reveal, exchange: Exchange) -> Result:
    exchange.require_person()
    if intent.who:
        character = find_character(intent.who, exchange)
        name = fold(character.sheet.name if character else intent.who)
        found = next(
            (each for each in _own_secrets(exchange, HISTORY_ROLLS) if name in _rollers(replayed(each, exchange.game))),
            None,
        )
    elif intent.roll is None and in_view.replies_to_a_roll(exchange):
        found = in_view.roll_replied_to(exchange)
    else:
        found = next(iter(_own_secrets(exchange, 1)), None)
        if intent.roll is not None:
            found = rolls.by_number(
                exchange.db, exchange.table_id, exchange.person_id, min(intent.roll, LARGEST_NUMBER)
            )
    if found is None:
        raise Refusal(Denied("no_secret"))
    secret = opened(found, exchange)
    if secret.keeper == PUBLIC:
        raise Refusal(Denied("already_public"))
    if not secret.play.by_gm:
        # A player could roll in private until the dice suit, and show only those.
        raise Refusal(Denied("private_roll"))
    rolls.make_public(exchange.db, secret)
    exchange.confidant = None
    revealed = Revealed(replayed(opened(rolls.by_id(exchange.db, secret.id), exchange), exchange.game))
    exchange.announce(revealed)
    return revealed


def _rollers(entry: Entry) -> set[str]:
    sides = entry.result.sides() if isinstance(entry.result, GameResult) else ()
    return {fold(who) for who in (entry.who or entry.name, *(who for who, _ in sides))}


def _own_secrets(exchange: Exchange, count: int) -> list[StoredRoll]:
    """A private chat whose table has none of them moves to one that has, so that an undelivered one is found."""
    others = people.shared_tables(exchange.db, exchange.person_id) if exchange.incoming.private else []
    for table_id in (exchange.table_id, *others):
        if (found := rolls.latest(exchange.db, table_id, exchange.person_id, count)) and exchange.move_to(table_id):
            return found
    return []


ACTIONS: dict[type, Action] = {Secret: _secret, ShowSecrets: _show, Reveal: _reveal}
