"""Keeps the rules of GURPS and of d20 each to its own tables."""

from assistant.features.handbook import library
from assistant.features.handbook.given import Given
from assistant.features.handbook.points import every_d20_point
from assistant.language.phrase import Phrase
from assistant.language.slots.names import party_sheets
from assistant.play.exchange import Exchange
from assistant.storage import characters

FIFTH_EDITION = ("fifth_edition", "conditions")
"""Topics whose rules the assistant tells, but leaves to the table."""


def plays_d20(exchange: Exchange) -> bool:
    """By the asker's own sheet, else the party's, else the NPCs'."""
    db, table = exchange.db, exchange.table_id
    if not characters.names(db, table, exchange.sees_hidden):
        return False
    own = characters.active(db, table, exchange.person_id)
    cast = [own] if own else characters.party(db, table) or characters.every(db, table, exchange.sees_hidden)
    return {each.sheet.system for each in cast} == {"d20"}


def plays_an_older_d20(exchange: Exchange) -> bool:
    return any(each.sheet.is_of_an_older_d20 for each in characters.party(exchange.db, exchange.table_id))


def is_said_at_d20(phrase: Phrase) -> bool:
    own = phrase.context.system()
    return ({own} if own else {sheet.system for sheet in party_sheets(phrase)}) == {"d20"}


def d20_cards(given: Given) -> list[str]:
    """Those that would answer at a d20 table, the best first."""
    if given.has("gurps", "other_game", "older_edition"):
        return []
    return list(dict.fromkeys(point.card for point in every_d20_point() if point.fits(given.terms)))


def names_d20(given: Given) -> bool:
    """Not "I come from D&D: how does it work here?"."""
    return given.has("fifth_edition") and not given.has("here", "gurps")


def holds_in_d20(card: str) -> bool:
    return not {card, library.topic_of(card)}.isdisjoint(library.points().for_d20.split())
