"""Brings back an earlier roll, for those who may see it."""

from assistant.actions import Refusal, Scene
from assistant.actions.campaign.party import play_party
from assistant.actions.game import play
from assistant.model.campaign_results import AnsweredPrivately, Denied, Entry
from assistant.model.result import Result
from assistant.rules.dice_source import DiceSource
from assistant.table.posts import Subject
from assistant.table.rolls import PUBLIC, Party, Roll


def opened(roll: Roll | None, scene: Scene) -> Roll:
    """The gate that every use of a single roll passes. A secret makes the whole answer private."""
    if roll is None:
        raise Refusal(Denied("no_roll"))
    if roll.keeper not in (PUBLIC, scene.person_id) or (roll.keeper != PUBLIC and scene.incoming.anonymous):
        raise Refusal(Denied("secret"))
    if not scene.move_to(roll.table_id):
        raise Refusal(Denied("no_roll"))
    if roll.keeper != PUBLIC:
        scene.confide(scene.person_id, AnsweredPrivately())
    scene.subject = Subject(roll.id)
    return roll


def entry(roll: Roll) -> Entry:
    kept = roll.play
    faces = tuple(face for _, face in kept.dice)
    dice = DiceSource(faces)
    if isinstance(kept.request, Party):
        result: Result = play_party(kept.request, dice, kept.house)
    else:
        result = play(kept.request, dice, kept.house)
    revealed = kept.by_gm and roll.keeper == PUBLIC
    return Entry(roll.number, roll.name, roll.at, result, faces, kept.given, kept.corrected, revealed)
