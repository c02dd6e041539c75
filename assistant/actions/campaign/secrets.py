"""Secret rolls: making, listing and revealing them."""

from assistant.actions import Refusal, Scene, in_view, perform
from assistant.actions.campaign import recall
from assistant.actions.campaign.answers import move_on
from assistant.actions.campaign.party import roll_for_party
from assistant.actions.campaign.rolling import roll
from assistant.actions.characters import find_character
from assistant.model.campaign_intents import PartyRoll, Reveal, Secret, ShowSecrets
from assistant.model.campaign_results import Denied, Listing, Revealed
from assistant.model.game_results.contests import ContestResult
from assistant.model.names import fold
from assistant.model.result import Result
from assistant.rules.limits import HISTORY_ROLLS, LARGEST_NUMBER
from assistant.table import chats, people, rolls
from assistant.table.rolls import PUBLIC, Roll


@perform.register
def _secret(intent: Secret, scene: Scene) -> Result:
    move_on(scene)
    if isinstance(intent.request, PartyRoll):
        return roll_for_party(intent.request, scene, secret=True)
    return roll(intent.request, scene, secret=True)


@perform.register
def _show(intent: ShowSecrets, scene: Scene) -> Result:
    scene.require_person()
    found = _own_secrets(scene, HISTORY_ROLLS)
    entries = tuple(recall.entry(secret) for secret in reversed(found))
    # The group reads the same whether or not there are any.
    return scene.privately(Listing(entries, secrets_of=chats.table_name(scene.db, scene.table_id)))


@perform.register
def _reveal(intent: Reveal, scene: Scene) -> Result:
    scene.require_person()
    if intent.who:
        character = find_character(intent.who, scene)
        name = fold(character.sheet.name if character else intent.who)
        found = next((each for each in _own_secrets(scene, HISTORY_ROLLS) if name in _rollers(each)), None)
    elif intent.roll is None and in_view.replies_to_a_roll(scene):
        found = in_view.roll_replied_to(scene)
    else:
        found = next(iter(_own_secrets(scene, 1)), None)
        if intent.roll is not None:
            found = rolls.by_number(scene.db, scene.table_id, scene.person_id, min(intent.roll, LARGEST_NUMBER))
    if found is None:
        raise Refusal(Denied("no_secret"))
    secret = recall.opened(found, scene)
    if secret.keeper == PUBLIC:
        raise Refusal(Denied("already_public"))
    if not secret.play.by_gm:
        # A player could roll in private until the dice suit, and show only those.
        raise Refusal(Denied("private_roll"))
    rolls.make_public(scene.db, secret)
    scene.confidant = None
    revealed = Revealed(recall.entry(recall.opened(rolls.by_id(scene.db, secret.id), scene)))
    scene.announce(revealed)
    return revealed


def _rollers(secret: Roll) -> set[str]:
    entry = recall.entry(secret)
    sides = entry.result.request.sides if isinstance(entry.result, ContestResult) else ()
    return {fold(who) for who in (entry.who or entry.name, *(side.who for side in sides))}


def _own_secrets(scene: Scene, count: int) -> list[Roll]:
    """A private chat whose table has none of them moves to one that has, so that an undelivered one is found."""
    others = people.shared_tables(scene.db, scene.person_id) if scene.incoming.private else []
    for table_id in (scene.table_id, *others):
        if (found := rolls.latest(scene.db, table_id, scene.person_id, count)) and scene.move_to(table_id):
            return found
    return []
