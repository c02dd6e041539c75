"""The topics, cards and word lists, read from locales/ when first needed."""

from functools import cache
from importlib.resources import files

from msgspec import Struct, toml

import locales

_WORDS_FILE = "cards-words.toml"


class Topic(Struct, frozen=True, forbid_unknown_fields=True):
    related: tuple[str, ...]
    cues: dict[float, tuple[str, ...]]


class Outline(Struct, frozen=True, forbid_unknown_fields=True):
    """What all languages share."""

    phrasing: str
    symbols: dict[str, str]
    topics: dict[str, Topic]


class Card(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    answer: str
    example: str
    asks: str
    """Sample questions, each ending in a question mark."""
    house: dict[str, str] = {}
    """The answer to give instead, by house rule."""


class Words(Struct, frozen=True, forbid_unknown_fields=True):
    stemmer: str
    articles: str
    ignored: str
    concepts: dict[str, str]
    outside: dict[str, dict[str, str]]


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(folder.name for folder in files(locales).iterdir() if folder.joinpath(_WORDS_FILE).is_file()))


@cache
def outline() -> Outline:
    return toml.decode(files(locales).joinpath("cards.toml").read_bytes(), type=Outline)


@cache
def words(lang: str) -> Words:
    return toml.decode(files(locales).joinpath(lang, _WORDS_FILE).read_bytes(), type=Words)


@cache
def cards(lang: str) -> dict[str, Card]:
    """By name, as in "climbing.rope"."""
    found = {}
    for file in sorted(files(locales).joinpath(lang, "cards").iterdir(), key=lambda file: file.name):
        for topic, points in toml.decode(file.read_bytes(), type=dict[str, dict[str, Card]]).items():
            found.update({f"{topic}.{point}": card for point, card in points.items()})
    return found


def topic_of(card: str) -> str:
    return card.partition(".")[0]


def overview(topic: str) -> str:
    """The card that states a topic's whole rule, and gives it its title."""
    return f"{topic}.basics"


def entries(listed: str) -> list[str]:
    return [entry.strip() for entry in listed.split(",")]
