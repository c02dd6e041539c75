"""Cards by name, ready to be shown in every language."""

from collections.abc import Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from assistant.features.handbook import library
from assistant.features.handbook.filling import filled, worked_line
from assistant.features.handbook.values import CardShown, CardText
from assistant.model.names import fold
from assistant.model.result import HouseRules

_RELATED = 3


def card_named(name: str) -> str | None:
    """Takes a title in any language, a card's name ("climbing.rope") or a topic's."""
    return _names().get(fold(name))


def card_titled_with(words: str) -> str | None:
    """The first card, overviews before points, that has these words in its title."""
    wanted = f" {fold(words)} "
    fitting = [card for name, card in _names().items() if wanted in f" {name} "]
    return max(fitting, key=library.is_overview, default=None)


def titles(card: str) -> dict[str, str]:
    return {lang: library.cards(lang)[card].title for lang in library.languages()}


def topic_titles() -> dict[str, tuple[str, ...]]:
    overviews = [library.overview(topic) for topic in library.outline().topics]
    return {lang: tuple(library.cards(lang)[card].title for card in overviews) for lang in library.languages()}


@cache
def shown(name: str, house: HouseRules) -> CardShown:
    topic = library.topic_of(name)
    texts = {}
    variant = None
    for lang in library.languages():
        cards = library.cards(lang)
        card = cards[name]
        variant = next((answer for option, answer in card.house.items() if getattr(house, option)), None)
        related = tuple(cards[other].title for other in _related(name, list(cards)))
        overview = cards[library.overview(topic)]
        answer = filled(variant or card.answer, lang)
        texts[lang] = CardText(card.title, answer, card.example, overview.title, related)
    return CardShown(topic, name, texts, house_rule=variant is not None)


def answered(
    name: str, house: HouseRules, values: Mapping[str, object], offered: Sequence[str], whose: str = ""
) -> CardShown:
    """With the result of its sum first, and buttons for the other likely answers ahead of the related cards."""
    page = shown(name, house)
    texts = {}
    for lang, text in page.texts.items():
        cards = library.cards(lang)
        # A sum follows the book, so it would contradict a house rule.
        worked = "" if page.house_rule else worked_line(cards[name], lang, values)
        related = dict.fromkeys((*(cards[other].title for other in offered if other != name), *text.related))
        texts[lang] = replace(text, worked=worked, related=tuple(related)[:_RELATED])
    return replace(page, texts=texts, whose=whose)


def _related(name: str, cards: list[str]) -> list[str]:
    """An overview offers its first points, and a point the overview and the next ones. Other topics fill up."""
    topic = library.topic_of(name)
    overview = library.overview(topic)
    points = [card for card in cards if library.topic_of(card) == topic and card != overview]
    others = [library.overview(other) for other in library.outline().topics[topic].related]
    if name == overview:
        return [*points, *others][:_RELATED]
    place = points.index(name)
    return [overview, *points[place + 1 :], *points[:place], *others][:_RELATED]


@cache
def _names() -> dict[str, str]:
    names = {fold(topic): library.overview(topic) for topic in library.outline().topics}
    for lang in library.languages():
        for name, card in library.cards(lang).items():
            names[fold(name)] = names[fold(card.title)] = name
    return names
