"""Answers a question, or opens a card by name."""

from collections.abc import Sequence

from assistant import handbook
from assistant.actions import Scene, perform
from assistant.model.campaign_intents import OpenRule
from assistant.model.conversation_results import NearTopic, NotUnderstood
from assistant.model.handbook_results import CardsListed, OwnCard, OwnCardShown
from assistant.model.intent import Question
from assistant.model.names import fold
from assistant.model.result import Result
from assistant.table import cards


@perform.register
def _ask(intent: Question, scene: Scene) -> Result:
    return _answer(intent, scene, list(cards.every(scene.db, scene.table_id).values()))


@perform.register
def _open(intent: OpenRule, scene: Scene) -> Result:
    own = cards.every(scene.db, scene.table_id)
    key = fold(intent.name)
    if not key:
        return CardsListed(handbook.topic_titles(), tuple(card.title for card in own.values()))
    if key in own:
        return OwnCardShown(own[key])
    if card := handbook.card_named(intent.name) or handbook.card_titled_with(intent.name):
        return handbook.shown(card, scene.house)
    return _answer(Question(intent.name), scene, list(own.values()))


def _answer(question: Question, scene: Scene, own: Sequence[OwnCard]) -> Result:
    reading = handbook.read(question.text, scene.lang)
    # A question is made of words that the grammar of rolls does not know, so the handbook tells its language better.
    scene.lang = scene.seat.chat_lang or reading.lang
    finding = handbook.search(reading)
    if own_card := handbook.find_own(reading, own, handbook_answers=finding.card is not None):
        # A card that takes the title of the handbook's replaces it, and leaves nothing else to open.
        usual = finding.card if finding.card != handbook.card_named(own_card.title) else None
        return OwnCardShown(own_card, handbook.titles(usual) if usual else None)
    if finding.card:
        return handbook.shown(finding.card, scene.house)
    near = (handbook.titles(handbook.overview(topic)) for topic in finding.near)
    return NotUnderstood(question.near, tuple(NearTopic(titles[reading.lang], titles) for titles in near))
