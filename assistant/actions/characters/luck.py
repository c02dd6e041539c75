"""Counting what the dice show, and reporting on it."""

from collections import Counter
from collections.abc import Iterable

from assistant.actions.characters.finding import find_character, players_called
from assistant.actions.dispatch import perform
from assistant.actions.scene import Scene
from assistant.model.campaign_intents import Stats
from assistant.model.character_results import Lacking, Luck
from assistant.model.game_results.contests import ContestResult
from assistant.model.game_results.rolls import DiceResult, GameResult
from assistant.model.names import displayable
from assistant.model.result import Result
from assistant.rules.expression import Dice
from assistant.rules.limits import PLAYERS_IN_STATISTICS
from assistant.rules.luck import COUNTED_SIDES, THREE_D6, fairness, main_tally
from assistant.table import luck, people

_PLAIN_3D6 = Dice(3, 6)


def count_luck(results: Iterable[Result], scene: Scene) -> None:
    """Success rolls and plain 3d6 count as totals, other dice one by one. Secret rolls and given dice never count."""
    if scene.secret or scene.incoming.dice or not (rolled := scene.dice.rolled):
        return
    totals: list[int] = []
    used: list[int] = []
    for result in results:
        if isinstance(result, ContestResult):
            _count_sides(result, scene)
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
    luck.count(scene.db, scene.table_id, scene.person_id, seen)


def _count_sides(contest: ContestResult, scene: Scene) -> None:
    """Each side's dice are the luck of whoever plays it."""
    for index, side in enumerate(contest.request.sides):
        character = find_character(side.who, scene) if side.who else None
        players = [character.owner] if character and character.owner else players_called(side.who, scene)
        totals = [(THREE_D6, rolls[index].total) for rolls in contest.rounds if rolls[index].faces]
        luck.count(scene.db, scene.table_id, players[0] if len(players) == 1 else scene.person_id, totals)


@perform.register
def _stats(intent: Stats, scene: Scene) -> Result:
    tallies = luck.tallies(scene.db, scene.table_id)
    if intent.who:
        character = find_character(intent.who, scene)
        wanted = players_called(intent.who, scene) or ([character.owner] if character and character.owner else [])
        if not wanted:
            return Lacking("no_player", displayable(intent.who))
        tallies = {person: own for person, own in tallies.items() if person in wanted}
    names = people.names(scene.db, scene.table_id)
    players = [(names.get(person, ""), main_tally(own)) for person, own in tallies.items()]
    players.sort(key=lambda player: -player[1].rolls)
    test = fairness(tally for own in tallies.values() for tally in own)
    return Luck(tuple(players[:PLAYERS_IN_STATISTICS]), test, intent.asks_if_rigged)
