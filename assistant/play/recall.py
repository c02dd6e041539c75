"""Brings back an earlier roll, for those who may see it."""

from assistant.model.notices import AnsweredPrivately, Denied
from assistant.model.records import Entry
from assistant.model.requests import Party
from assistant.model.result import Result
from assistant.play.exchange import Exchange, Refusal
from assistant.play.game import Game
from assistant.play.party import play_party
from assistant.rules.dice_source import DiceSource
from assistant.storage.posts import Subject
from assistant.storage.rolls import PUBLIC, StoredRoll


def opened(roll: StoredRoll | None, exchange: Exchange) -> StoredRoll:
    """The gate that every use of a single roll passes. A secret makes the whole answer private."""
    if roll is None:
        raise Refusal(Denied("no_roll"))
    if roll.keeper not in (PUBLIC, exchange.person_id) or (roll.keeper != PUBLIC and exchange.incoming.anonymous):
        raise Refusal(Denied("secret"))
    if not exchange.move_to(roll.table_id):
        raise Refusal(Denied("no_roll"))
    if roll.keeper != PUBLIC:
        exchange.confide(exchange.person_id, AnsweredPrivately())
    exchange.subject = Subject(roll.id)
    return roll


def replayed(roll: StoredRoll, game: Game) -> Entry:
    kept = roll.play
    faces = tuple(face for _, face in kept.dice)
    dice = DiceSource(faces)
    if isinstance(kept.request, Party):
        result: Result = play_party(game, kept.request, dice, kept.house)
    else:
        result = game.play(kept.request, dice, kept.house)
    revealed = kept.by_gm and roll.keeper == PUBLIC
    return Entry(roll.number, roll.name, roll.at, result, faces, kept.given, kept.corrected, revealed)
