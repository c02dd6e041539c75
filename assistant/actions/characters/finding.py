"""Which character a name means."""

from collections.abc import Collection

from assistant.actions.scene import Refusal, Scene
from assistant.model.campaign_results import Denied
from assistant.model.character_results import Declined, Lacking
from assistant.model.names import displayable, fold
from assistant.model.result import Result
from assistant.model.scene_state import Character
from assistant.rules.limits import NAME_CHARACTERS, PARTY_MEMBERS
from assistant.table import characters, people

_SHORTEST_MISSPELT = 5


def find_character(name: str, scene: Scene) -> Character | None:
    """By full name, player's name, first name or near miss, when only one fits. No name means the sender's."""
    db, table = scene.db, scene.table_id
    if not name:
        return characters.active(db, table, scene.person_id)
    if exact := characters.named(db, table, name):
        return exact
    if players := players_called(name, scene):
        return characters.active(db, table, players[0]) if len(players) == 1 else None
    key, known = fold(name), characters.names(db, table)
    # A different last letter makes a different person: Mario and Maria, Goblin A and Goblin B.
    fitting = _starting_with(key, known) or [near for near in near_misses(key, known) if near[-1] == key[-1]]
    return characters.named(db, table, fitting[0]) if len(fitting) == 1 else None


def players_called(name: str, scene: Scene) -> list[int]:
    key = fold(name)
    players = {person: fold(shown) for person, shown in people.names(scene.db, scene.table_id).items()}
    fitting = [key] if key in players.values() else _starting_with(key, players.values())
    return [person for person, folded in players.items() if key and folded in fitting]


def near_misses(key: str, known: Collection[str]) -> list[str]:
    """One slip at most, since two turn Minor Healing into Major Healing."""
    if len(key) < _SHORTEST_MISSPELT:
        return []
    from rapidfuzz.distance import OSA

    return [name for name in known if OSA.distance(key, name, score_cutoff=1) <= 1]


def required_character(name: str, scene: Scene) -> Character:
    character = find_character(name, scene)
    if character is None:
        raise Refusal(Lacking("no_character" if name else "no_sheet", displayable(name)))
    return character


def changeable_character(name: str, scene: Scene) -> Character:
    character = required_character(name, scene)
    scene.require_owner(character.owner)
    return character


def may_change(character: Character, scene: Scene) -> bool:
    return character.owner == scene.person_id or scene.runs_table


def is_concealed(character: Character, scene: Scene) -> bool:
    """An NPC's numbers stay out of an answer that players read."""
    alone = scene.secret or (scene.incoming.private and not scene.seat.linked)
    return character.owner is None and not (scene.runs_table and alone)


def discreetly(question: Result, character: Character, scene: Scene) -> Result:
    """A question that lists rows of a concealed sheet is put in private."""
    quotes_the_sheet = isinstance(question, Lacking) and bool(question.choices)
    return scene.privately(question) if quotes_the_sheet and is_concealed(character, scene) else question


def require_party(size: int) -> None:
    if not 0 < size <= PARTY_MEMBERS:
        raise Refusal(Denied("party_too_large" if size else "no_party"))


def checked_name(name: str) -> str:
    if len(name) > NAME_CHARACTERS:
        raise Refusal(Declined("long_name", limit=NAME_CHARACTERS))
    if not fold(name):
        raise Refusal(Lacking("needs_name"))
    return displayable(name)


def _starting_with(key: str, names: Collection[str]) -> list[str]:
    return [name for name in names if name.startswith(f"{key} ")]
