"""An NPC that was made in private does not exist in the group until the GM names it there."""

from collections import Counter

from msgspec.structs import replace

from assistant.model.names import fold, is_form_of, kind_of
from assistant.model.notices import Declined
from assistant.model.table_state import Character
from assistant.play.exchange import Exchange, Refusal
from assistant.storage import characters

_SHORTEST_FIRST_NAME = 4


def named_aloud(exchange: Exchange) -> list[str]:
    """The hidden names in the GM's message to the group. Said to the assistant, a first name of its own will do."""
    if exchange.incoming.private or not (exchange.sender.has_hidden and exchange.keeps_npcs):
        return []
    said = f" {fold(exchange.incoming.text)} "
    known = characters.names(exchange.db, exchange.table_id, hidden=True)
    hidden = known.keys() - characters.names(exchange.db, exchange.table_id).keys()
    first_names = Counter(key.split()[0] for key in known)
    whole = [key for key in hidden if f" {key} " in said]
    by_first_name = [
        key
        for key in hidden
        if exchange.addressed
        and len(first := key.split()[0]) >= _SHORTEST_FIRST_NAME
        and first_names[first] == 1
        and f" {first} " in said
    ]
    by_kind = [key for key in hidden if _names_the_kind(said.split(), key) or _counts_them(said.split(), key)]
    # "Orco 1" does not name Orco.
    return (
        [
            key
            for key in whole
            if not any(key != other and f" {key} " in f" {other} " and f" {other} " in said for other in known)
        ]
        + by_first_name
        + by_kind
    )


def _names_the_kind(words: list[str], key: str) -> bool:
    """ "i due soldati" are Soldato 1 and Soldato 2, but "Soldato 1" is only the first."""
    kind = kind_of(key)
    size = len(kind.split())
    runs = ((" ".join(words[at : at + size]), words[at + size : at + size + 1]) for at in range(len(words)))
    return bool(kind) and any(is_form_of(run, kind) and not "".join(after).isdecimal() for run, after in runs)


def _counts_them(words: list[str], key: str) -> bool:
    """ "due scheletri" are to be made like Scheletro, and "2 soldati spagnoli" like Soldato spagnolo."""
    size = len(key.split())
    runs = (" ".join(words[at : at + size]) for at in range(1, len(words)))
    return not kind_of(key) and any(run[-1] != key[-1] and is_form_of(run, key) for run in runs)


def bring_into_play(names: list[str], exchange: Exchange) -> None:
    for name in names:
        if npc := characters.named(exchange.db, exchange.table_id, name, hidden=True):
            characters.save(exchange.db, exchange.table_id, replace(npc, hidden=False))


def require_in_play(character: Character | None) -> None:
    """For what the group would read."""
    if character and character.hidden:
        raise Refusal(Declined("still_hidden", character.sheet.name))
