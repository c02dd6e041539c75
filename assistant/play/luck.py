"""Counts what the dice show."""

from collections import Counter
from collections.abc import Iterable

from assistant.model.result import Result
from assistant.model.rolls import DiceResult, GameResult
from assistant.play.exchange import Exchange
from assistant.play.finding import find_character, players_called
from assistant.rules.expression import Dice
from assistant.rules.luck import COUNTED_SIDES, THREE_D6
from assistant.storage import luck

_PLAIN_3D6 = Dice(3, 6)


def count_luck(results: Iterable[Result], exchange: Exchange) -> None:
    """Success rolls and plain 3d6 count as totals, other dice one by one. Secret rolls and given dice never count."""
    if exchange.secret or exchange.incoming.dice or not (rolled := exchange.dice.rolled):
        return
    totals: list[int] = []
    used: list[int] = []
    for result in results:
        if isinstance(result, GameResult) and result.sides():
            _count_sides(result, exchange)
            return
        if isinstance(result, DiceResult) and result.request.expression == _PLAIN_3D6:
            totals += result.throws.totals
        elif isinstance(result, GameResult):
            for roll in result.rolls():
                totals += [roll.total] if roll.faces else []
                used += roll.faces
    seen = [(THREE_D6, total) for total in totals]
    if 3 * len(totals) < len(rolled):
        loose = (Counter(rolled) - Counter((6, face) for face in used)).elements() if used else rolled
        seen += [die for die in loose if die[0] in COUNTED_SIDES]
    luck.count(exchange.db, exchange.table_id, exchange.person_id, seen)


def _count_sides(contest: GameResult, exchange: Exchange) -> None:
    """Each side's dice are the luck of whoever plays it."""
    for who, rolls in contest.sides():
        character = find_character(who, exchange) if who else None
        players = [character.owner] if character and character.owner else players_called(who, exchange)
        totals = [(THREE_D6, roll.total) for roll in rolls if roll.faces]
        luck.count(exchange.db, exchange.table_id, players[0] if len(players) == 1 else exchange.person_id, totals)
