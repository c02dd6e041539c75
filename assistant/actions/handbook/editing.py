"""Adds and removes a table's own cards."""

from assistant.actions import Scene, perform
from assistant.model.campaign_intents import AddCard, RemoveCard
from assistant.model.handbook_results import CardChanged, CardRefused, OwnCard
from assistant.model.names import displayable, fold
from assistant.model.result import Result
from assistant.rules.limits import NAME_CHARACTERS, OWN_CARD_CHARACTERS, OWN_CARDS
from assistant.table import cards


@perform.register
def _add(intent: AddCard, scene: Scene) -> Result:
    scene.require_gm()
    card = OwnCard(displayable(intent.title), intent.body.strip())
    if not fold(card.title) or not card.body:
        return CardRefused("incomplete")
    if len(intent.title.strip()) > NAME_CHARACTERS:
        return CardRefused("long_title")
    if len(card.body) > OWN_CARD_CHARACTERS:
        return CardRefused("long_body")
    own = cards.every(scene.db, scene.table_id)
    earlier = own.get(fold(card.title))
    if earlier is None and len(own) >= OWN_CARDS:
        return CardRefused("too_many")
    cards.save(scene.db, scene.table_id, card)
    scene.share()
    return CardChanged("replaced", card.title, earlier.body) if earlier else CardChanged("added", card.title)


@perform.register
def _remove(intent: RemoveCard, scene: Scene) -> Result:
    scene.require_gm()
    card = cards.every(scene.db, scene.table_id).get(fold(intent.title))
    if card is None:
        return CardRefused("no_such_card", displayable(intent.title))
    cards.remove(scene.db, scene.table_id, card.title)
    scene.share()
    return CardChanged("removed", card.title, card.body)
