"""Finds the rule card that answers a question."""

from assistant.handbook.library import overview
from assistant.handbook.own_cards import find_own
from assistant.handbook.pages import card_named, card_titled_with, shown, titles, topic_titles
from assistant.handbook.reading import read
from assistant.handbook.search import search

__all__ = [
    "card_named",
    "card_titled_with",
    "find_own",
    "overview",
    "read",
    "search",
    "shown",
    "titles",
    "topic_titles",
]
