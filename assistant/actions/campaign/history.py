"""Earlier rolls: the list, the explanation and the same roll once more."""

from assistant.actions import Refusal, Scene, in_view, perform
from assistant.actions.campaign import addressees, recall
from assistant.actions.campaign.party import roll_for_party
from assistant.actions.campaign.rolling import roll
from assistant.model.campaign_intents import Again, Challenge, History, PartyRoll, Why
from assistant.model.campaign_results import Denied, Explained, Listing
from assistant.model.result import Result
from assistant.rules.limits import HISTORY_ROLLS, LARGEST_NUMBER
from assistant.table import rolls
from assistant.table.rolls import PUBLIC, Party

_USUAL_COUNT = 10


@perform.register
def _history(intent: History, scene: Scene) -> Result:
    count = min(max(intent.count or _USUAL_COUNT, 1), HISTORY_ROLLS)
    # The GM rolls for NPCs.
    person_id = (addressees.named(scene, intent.who).person_id or scene.gm_id) if intent.who else None
    found = rolls.latest(scene.db, scene.table_id, PUBLIC, count, person_id)
    return Listing(tuple(recall.entry(one) for one in reversed(found)))


@perform.register
def _why(intent: Why, scene: Scene) -> Result:
    if intent.roll is not None:
        found = rolls.by_number(scene.db, scene.table_id, PUBLIC, min(intent.roll, LARGEST_NUMBER))
    elif in_view.replies_to_a_roll(scene):
        found = in_view.roll_replied_to(scene)
    else:
        found = in_view.recent_roll(scene) or next(iter(rolls.latest(scene.db, scene.table_id, PUBLIC, 1)), None)
    return Explained(recall.entry(recall.opened(found, scene)))


@perform.register
def _again(intent: Again, scene: Scene) -> Result:
    replying = in_view.replies_to_a_roll(scene)
    earlier = recall.opened(in_view.roll_replied_to(scene) if replying else in_view.own_latest_roll(scene), scene)
    scene.subject = None
    secret = earlier.keeper != PUBLIC and not scene.away
    if secret and scene.gm_id not in (None, scene.person_id):
        raise Refusal(Denied("not_gm"))
    request = earlier.play.asked or earlier.play.request
    if isinstance(request, Challenge | Party):
        raise Refusal(Denied("challenge_again"))
    if isinstance(request, PartyRoll):
        return roll_for_party(request, scene, secret=secret)
    return roll(request, scene, secret=secret)
