"""Which character or person a name means."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from assistant.limits import NAME_CHARACTERS, PARTY_MEMBERS
from assistant.model.names import displayable, fold, is_a_model, is_form_of, kind_of
from assistant.model.notices import Declined, Denied, Lacking, Puzzled
from assistant.model.result import Result
from assistant.model.table_state import Character
from assistant.play.exchange import Exchange, Refusal
from assistant.play.in_view import roll_replied_to
from assistant.storage import characters, people

_SHORTEST_MISSPELT = 5


def find_character(name: str, exchange: Exchange) -> Character | None:
    """By full name, player's name, first name or near miss, when only one fits. No name means the sender's."""
    character = _fitting(name, exchange)
    exchange.met_hidden |= character is not None and character.hidden
    return character


def _fitting(name: str, exchange: Exchange) -> Character | None:
    db, table, hidden = exchange.db, exchange.table_id, exchange.sees_hidden
    if not name:
        return characters.active(db, table, exchange.person_id)
    if fold(name) not in exchange.mentioned and (exact := characters.named(db, table, name, hidden)):
        return exact
    if players := players_called(name, exchange):
        return characters.active(db, table, players[0]) if len(players) == 1 else None
    key, known = fold(name), characters.names(db, table, hidden)
    # A different last letter makes a different person: Mario and Maria, Goblin A and Goblin B.
    fitting = _starting_with(key, known) or [near for near in near_misses(key, known) if near[-1] == key[-1]]
    return characters.named(db, table, fitting[0], hidden) if len(fitting) == 1 else None


def players_called(name: str, exchange: Exchange) -> list[int]:
    key = fold(name)
    if user := exchange.mentioned.get(key):
        return [people.of_account(exchange.db, exchange.incoming.network, user) or 0]
    players = {person: fold(shown) for person, shown in people.names(exchange.db, exchange.table_id).items()}
    fitting = [key] if key in players.values() else _starting_with(key, players.values())
    return [person for person, folded in players.items() if key and folded in fitting]


def near_misses(key: str, known: Collection[str]) -> list[str]:
    """One slip at most, since two turn Minor Healing into Major Healing."""
    if len(key) < _SHORTEST_MISSPELT:
        return []
    from rapidfuzz.distance import OSA

    return [name for name in known if OSA.distance(key, name, score_cutoff=1) <= 1]


def required_character(name: str, exchange: Exchange) -> Character:
    character = find_character(name, exchange)
    if character is None:
        raise Refusal(Lacking("no_character" if name else "no_sheet", displayable(name)))
    return character


def changeable_character(name: str, exchange: Exchange) -> Character:
    character = required_character(name, exchange)
    if not may_change(character, exchange):
        raise Refusal(Denied("not_owner"))
    return character


def owned_character(name: str, exchange: Exchange) -> Character:
    """For what someone who has only borrowed it may not do."""
    character = required_character(name, exchange)
    exchange.require_owner(character.owner)
    return character


def group_called(name: str, exchange: Exchange) -> list[Character]:
    """The numbered characters that "banditi" stands for, unless one has that very name."""
    key, known = fold(name), characters.names(exchange.db, exchange.table_id, exchange.sees_hidden)
    return _numbered(key, known, exchange) if key not in known else []


def band_called(name: str, exchange: Exchange) -> list[Character]:
    """In a fight, the name of a model stands for its copies too."""
    key, known = fold(name), characters.names(exchange.db, exchange.table_id, exchange.sees_hidden)
    return _numbered(key, known, exchange) if key not in known or is_a_model(key, known) else []


def _numbered(key: str, known: Iterable[str], exchange: Exchange) -> list[Character]:
    numbered = [each for each in known if kind_of(each) and is_form_of(key, kind_of(each))]
    return sorted(filter(None, (find_character(each, exchange) for each in numbered)), key=lambda each: each.id)


def plays(character: Character, exchange: Exchange) -> bool:
    return exchange.person_id in (character.owner, character.borrower)


def may_change(character: Character, exchange: Exchange) -> bool:
    return plays(character, exchange) or exchange.runs_table


def is_concealed(character: Character, exchange: Exchange) -> bool:
    """An NPC's numbers stay out of an answer that players read."""
    alone = exchange.secret or (exchange.incoming.private and not exchange.sender.linked)
    return character.owner is None and not (exchange.runs_table and alone)


def discreetly(question: Result, character: Character, exchange: Exchange) -> Result:
    """A question that lists rows of a concealed sheet is put in private."""
    quotes_the_sheet = isinstance(question, Lacking) and bool(question.choices)
    return exchange.privately(question) if quotes_the_sheet and is_concealed(character, exchange) else question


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


class Addressee(Struct, frozen=True):
    person_id: int | None
    """None for an NPC."""
    name: str
    character: str = ""
    """The sheet's name, when it was the character who was named."""


def person_named(exchange: Exchange, name: str) -> Addressee:
    """A character or a player, by whole name or else by one word of it. Two that fit are never guessed between."""
    if not name:
        return _replied_to(exchange)
    db, table, key = exchange.db, exchange.table_id, fold(name)
    if user := exchange.mentioned.get(key):
        return Addressee(people.seat(db, table, exchange.incoming.network, user, name), name)
    sheets = [Addressee(owner, known, known) for owner, known in characters.players(db, table, exchange.sees_hidden)]
    players = [Addressee(*player) for player in people.names(db, table).items()]
    for whole in (True, False):
        for known in (sheets, players):
            found = [one for one in known if key and key in ([fold(one.name)] if whole else fold(one.name).split())]
            if len(found) > 1:
                raise Refusal(Puzzled("namesakes", displayable(name)))
            if found:
                return found[0]
    raise Refusal(Puzzled("unknown_player", displayable(name)))


def _replied_to(exchange: Exchange) -> Addressee:
    from_account = exchange.incoming.reply_to_user
    if from_account is not None:
        person_id = people.of_account(exchange.db, exchange.incoming.network, from_account)
    else:
        roll = roll_replied_to(exchange)
        person_id = roll.person_id if roll else None
    players = people.names(exchange.db, exchange.table_id)
    if person_id is None or person_id not in players:
        raise Refusal(Puzzled("who"))
    return Addressee(person_id, players[person_id])
