"""Finds the person whom a name stands for."""

from msgspec import Struct

from assistant.actions import Refusal, Scene
from assistant.actions.in_view import roll_replied_to
from assistant.model.campaign_results import Puzzled
from assistant.model.names import displayable, fold
from assistant.table import characters, people


class Addressee(Struct, frozen=True):
    person_id: int | None
    """None for an NPC."""
    name: str
    character: str = ""
    """The sheet's name, when it was the character who was named."""


def named(scene: Scene, name: str) -> Addressee:
    """A character or a player, by whole name or else by one word of it. Two that fit are never guessed between."""
    if not name:
        return _replied_to(scene)
    sheets = [Addressee(c.owner, c.sheet.name, c.sheet.name) for c in characters.every(scene.db, scene.table_id)]
    players = [Addressee(*player) for player in people.names(scene.db, scene.table_id).items()]
    key = fold(name)
    for whole in (True, False):
        for known in (sheets, players):
            found = [one for one in known if key and key in ([fold(one.name)] if whole else fold(one.name).split())]
            if len(found) > 1:
                raise Refusal(Puzzled("namesakes", displayable(name)))
            if found:
                return found[0]
    raise Refusal(Puzzled("unknown_player", displayable(name)))


def _replied_to(scene: Scene) -> Addressee:
    from_account = scene.incoming.reply_to_user
    if from_account is not None:
        person_id = people.of_account(scene.db, scene.incoming.network, from_account)
    else:
        roll = roll_replied_to(scene)
        person_id = roll.person_id if roll else None
    players = people.names(scene.db, scene.table_id)
    if person_id is None or person_id not in players:
        raise Refusal(Puzzled("who"))
    return Addressee(person_id, players[person_id])
