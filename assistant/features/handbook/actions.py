"""Answers a question, opens a card by name, and edits a table's own cards."""

from collections.abc import Sequence

from msgspec.structs import replace

from assistant.features.handbook import library
from assistant.features.handbook.answering import decide, for_d20
from assistant.features.handbook.games import FIFTH_EDITION, holds_in_d20, names_d20, plays_an_older_d20, plays_d20
from assistant.features.handbook.given import ANY_NUMBER, Given
from assistant.features.handbook.keywords import Query, read
from assistant.features.handbook.own_cards import find_own
from assistant.features.handbook.pages import answered, card_named, card_titled_with, shown, titles, topic_titles
from assistant.features.handbook.sheets import for_a_character
from assistant.features.handbook.sums import worked_out
from assistant.features.handbook.values import (
    AddCard,
    CardChanged,
    CardRefused,
    CardsListed,
    NearTopic,
    NotUnderstood,
    OpenRule,
    OwnCardShown,
    Question,
    RemoveCard,
)
from assistant.features.points.values import ShowPoints
from assistant.limits import NAME_CHARACTERS, OWN_CARD_CHARACTERS, OWN_CARDS
from assistant.model.names import displayable, fold
from assistant.model.result import Result
from assistant.model.table_state import OwnCard
from assistant.play.exchange import Exchange
from assistant.play.finding import find_character
from assistant.play.game import Action
from assistant.storage import cards


def _ask(intent: Question, exchange: Exchange) -> Result:
    return _answer(intent, exchange, list(cards.every(exchange.db, exchange.table_id).values()))


def _open(intent: OpenRule, exchange: Exchange) -> Result:
    own = cards.every(exchange.db, exchange.table_id)
    key = fold(intent.name)
    if not key:
        return CardsListed(topic_titles(), tuple(card.title for card in own.values()))
    if key in own:
        return OwnCardShown(own[key])
    if card := card_named(intent.name) or card_titled_with(intent.name):
        return replace(shown(card, exchange.house), is_foreign=not holds_in_d20(card) and plays_d20(exchange))
    return _answer(Question(intent.name), exchange, list(own.values()))


def _answer(question: Question, exchange: Exchange, own: Sequence[OwnCard]) -> Result:
    reading = read(question.text, exchange.lang)
    # A question is made of words that the grammar of rolls does not know, so the handbook tells its language better.
    exchange.lang = exchange.sender.chat_lang or reading.lang
    verdict = decide(question.text, reading.lang, question.before)
    is_d20 = names_d20(verdict.given) or plays_d20(exchange)
    if is_d20:
        verdict = for_d20(verdict, question.text, reading.lang)
    card = verdict.card
    is_foreign = is_d20 and card is not None and not holds_in_d20(card)
    if question.is_an_order:
        # Words alike are no sign that a rule was wanted, and nor is a rule's name among figures.
        is_a_topic = verdict.is_pointed and not verdict.given.has(ANY_NUMBER)
        named = [card] if card and not is_foreign and (is_a_topic or verdict.given.has("asks")) else []
        asks = verdict.given.has("asks") and not verdict.given.has("order")
        return NotUnderstood(question.near, _offers(named, reading.lang), question.options, is_an_order=not asks)
    if own_card := _own_card(reading, own, card):
        # A card that takes the title of the handbook's replaces it, and leaves nothing else to open.
        usual = card if card != card_named(own_card.title) else None
        return OwnCardShown(own_card, titles(usual) if usual else None)
    may_rule = (exchange.is_gm or exchange.gm_id is None) and not exchange.away
    can_be_ruled = may_rule and _is_about_a_rule(verdict.given)
    if card and is_foreign and plays_d20(exchange) and not verdict.given.has("gurps"):
        return NotUnderstood(topics=_offers([card], reading.lang), invites_a_ruling=can_be_ruled, knows_only_gurps=True)
    if (
        card
        and library.topic_of(card) in FIFTH_EDITION
        and plays_an_older_d20(exchange)
        and not names_d20(verdict.given)
    ):
        return NotUnderstood(topics=_offers([card], reading.lang), invites_a_ruling=can_be_ruled)
    if (
        card is None
        and verdict.given.has("raising")
        and verdict.given.has("cost", "point_cost", "how_much")
        and not is_d20
    ):
        return NotUnderstood(asks_a_price=True)
    if card is None:
        return NotUnderstood(question.near, _offers(verdict.offered, reading.lang), question.options, can_be_ruled)
    if card == "fifth_edition.experience" and verdict.given.has("mine") and find_character("", exchange):
        exchange.also(exchange.perform(ShowPoints()))
    offered = verdict.offered if verdict.is_pointed else ()
    if personal := for_a_character(card, verdict.given, question.text, exchange):
        page = answered(personal.card, exchange.house, personal.values, (card, *offered), personal.name)
        return exchange.privately(page) if personal.is_secret else page
    return replace(answered(card, exchange.house, worked_out(card, verdict.given), offered), is_foreign=is_foreign)


def _is_about_a_rule(given: Given) -> bool:
    """Not "can you rename her?", nor "am I still poisoned?"."""
    is_personal = given.has("mine") and not given.has("inquires", "asks_leave", "weighs_up")
    return given.has("asks") and not given.has("order", "asks_you") and not is_personal


def _own_card(reading: Query, own: Sequence[OwnCard], usual: str | None) -> OwnCard | None:
    replacing = (card for card in own if usual and card_named(card.title) == usual)
    return next(replacing, None) or find_own(reading, own, handbook_answers=usual is not None)


def _offers(cards: Sequence[str], lang: str) -> tuple[NearTopic, ...]:
    return tuple(NearTopic(each[lang], each) for each in map(titles, cards))


def _add(intent: AddCard, exchange: Exchange) -> Result:
    exchange.require_gm()
    card = OwnCard(displayable(intent.title), intent.body.strip())
    if not fold(card.title) or not card.body:
        return CardRefused("incomplete")
    if len(intent.title.strip()) > NAME_CHARACTERS:
        return CardRefused("long_title")
    if len(card.body) > OWN_CARD_CHARACTERS:
        return CardRefused("long_body")
    own = cards.every(exchange.db, exchange.table_id)
    earlier = own.get(fold(card.title))
    if earlier is None and len(own) >= OWN_CARDS:
        return CardRefused("too_many")
    cards.save(exchange.db, exchange.table_id, card)
    exchange.share()
    return CardChanged("replaced", card.title, earlier.body) if earlier else CardChanged("added", card.title)


def _remove(intent: RemoveCard, exchange: Exchange) -> Result:
    exchange.require_gm()
    card = cards.every(exchange.db, exchange.table_id).get(fold(intent.title))
    if card is None:
        return CardRefused("no_such_card", displayable(intent.title))
    cards.remove(exchange.db, exchange.table_id, card.title)
    exchange.share()
    return CardChanged("removed", card.title, card.body)


ACTIONS: dict[type, Action] = {Question: _ask, OpenRule: _open, AddCard: _add, RemoveCard: _remove}
