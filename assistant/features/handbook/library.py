"""The topics, cards and word lists, read from locales/ when first needed."""

from functools import cache
from importlib.resources import files
from typing import Any

from msgspec import Struct, convert, toml

import locales

_OVERVIEW = ".basics"


class Topic(Struct, frozen=True, forbid_unknown_fields=True):
    related: tuple[str, ...]
    cues: dict[float, tuple[str, ...]] = {}
    """With none, its cards are found only through points.toml."""


class Outline(Struct, frozen=True, forbid_unknown_fields=True):
    """What all languages share."""

    phrasing: str
    symbols: dict[str, str]
    topics: dict[str, Topic]


class Card(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    answer: str
    asks: str
    """Sample questions, each ending in a question mark."""
    example: str = ""
    """A phrase to try, which must change no sheet."""
    searched: bool = False
    """Likeness may find it though it has no example."""
    worked: tuple[str, ...] = ()
    """Lines for the result of the card's sum, the fullest first."""
    house: dict[str, str] = {}
    """The answer to give instead, by house rule."""


class CardWords(Struct, frozen=True, forbid_unknown_fields=True):
    stemmer: str
    articles: str
    ignored: str
    unanswered: str
    """Sample questions that sound like those of a card, but that the search by likeness must not answer."""
    concepts: dict[str, str]
    outside: dict[str, dict[str, str]]


class Points(Struct, frozen=True, forbid_unknown_fields=True):
    cues: str
    d20_cues: str
    for_d20: str
    pages: str
    glossary: str
    aspects: str
    families: dict[str, str]


class Terms(Struct, frozen=True, forbid_unknown_fields=True):
    decimal_mark: str
    articles: str
    links: str
    openers: str
    minus: str
    spelled: dict[str, int]
    names: dict[str, str]
    terms: dict[str, str]
    quantities: dict[str, str]


@cache
def points() -> Points:
    return toml.decode(files(locales).joinpath("points.toml").read_bytes(), type=Points)


@cache
def terms(lang: str) -> Terms:
    merged: dict[str, Any] = {"terms": {}}
    for part in map(toml.decode, _contents(lang, "cards-terms")):
        merged["terms"].update(part.pop("terms", {}))
        merged.update(part)
    return convert(merged, Terms)


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(folder.name for folder in files(locales).iterdir() if folder.joinpath("cards").is_dir()))


@cache
def outline() -> Outline:
    return toml.decode(files(locales).joinpath("cards.toml").read_bytes(), type=Outline)


@cache
def words(lang: str) -> CardWords:
    merged: dict[str, Any] = {"concepts": {}}
    for part in map(toml.decode, _contents(lang, "cards-words")):
        merged["concepts"].update(part.pop("concepts", {}))
        merged.update(part)
    return convert(merged, CardWords)


@cache
def cards(lang: str) -> dict[str, Card]:
    """By name, as in "climbing.rope"."""
    found = {}
    for content in _contents(lang, "cards"):
        for topic, points in toml.decode(content, type=dict[str, dict[str, Card]]).items():
            found.update({f"{topic}.{point}": card for point, card in points.items()})
    return found


@cache
def ranked_cards(lang: str) -> dict[str, Card]:
    """Those that likeness of words can find. The rest are found by their point alone."""
    return {
        name: card
        for name, card in cards(lang).items()
        if outline().topics[topic_of(name)].cues and (card.example or card.searched)
    }


def topic_of(card: str) -> str:
    return card.partition(".")[0]


def overview(topic: str) -> str:
    """The card that states a topic's whole rule, and gives it its title."""
    return topic + _OVERVIEW


def is_overview(card: str) -> bool:
    return card.endswith(_OVERVIEW)


def questions(asks: str) -> list[str]:
    return [f"{question.strip()}?" for question in asks.split("?")[:-1]]


def entries(listed: str) -> list[str]:
    return [entry.strip() for entry in listed.split(",")]


def _contents(lang: str, folder: str) -> list[bytes]:
    found = sorted(files(locales).joinpath(lang, folder).iterdir(), key=lambda file: file.name)
    return [file.read_bytes() for file in found if file.name.endswith(".toml")]
