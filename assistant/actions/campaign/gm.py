"""Who the GM is, and which table a private chat acts on."""

from assistant.actions import Refusal, Scene, perform
from assistant.actions.campaign import addressees
from assistant.model.campaign_intents import Gm, PickTable
from assistant.model.campaign_results import Denied, GmIs, Puzzled, Tables
from assistant.model.names import displayable, fold
from assistant.model.result import Result
from assistant.table import chats, people


@perform.register
def _gm(intent: Gm, scene: Scene) -> Result:
    names = people.names(scene.db, scene.table_id)
    holder = names.get(scene.gm_id or 0)
    if intent.action == "show":
        return GmIs(holder)
    successor: int | None = None
    if intent.action == "claim":
        scene.require_person()
        if not scene.may_set:
            raise Refusal(Denied("gm_taken", holder or ""))
        successor = scene.person_id
    else:
        scene.require_settings()
    if intent.action == "hand_over":
        successor = addressees.named(scene, intent.to).person_id
        if successor not in names:
            raise Refusal(Puzzled("unknown_player", displayable(intent.to)))
    if successor == scene.gm_id:
        return GmIs(holder)
    chats.set_gm(scene.db, scene.table_id, successor)
    if successor is not None:
        people.pick_table(scene.db, successor, scene.table_id)
    result = GmIs(names.get(successor or 0), changed=True)
    scene.announce(result)
    return result


@perform.register
def _pick_table(intent: PickTable, scene: Scene) -> Result:
    if not scene.incoming.private:
        raise Refusal(Denied("private_only"))
    if scene.seat.linked and not scene.away:
        raise Refusal(Denied("linked_private_chat"))
    ids = [scene.seat.home_id, *people.shared_tables(scene.db, scene.person_id)]
    if scene.table_id not in ids:
        ids.append(scene.table_id)
    places = ("", *(chats.table_name(scene.db, table_id) for table_id in ids[1:]))
    if not intent.choice:
        return Tables(places, ids.index(scene.table_id))
    choice = fold(intent.choice)
    found = [index for index in range(len(ids)) if choice == str(index + 1)]
    found = found or [index for index, place in enumerate(places) if choice and f" {choice}" in f" {fold(place)}"]
    if len(found) != 1:
        scene.also(Tables(places, ids.index(scene.table_id)))
        return Puzzled("unknown_table", displayable(intent.choice))
    (index,) = found
    people.pick_table(scene.db, scene.person_id, ids[index] if index else None)
    return Tables(places, index, changed=True)
