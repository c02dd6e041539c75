"""The one place that decides who may see what came of a message."""

from msgspec import Struct
from msgspec.structs import replace

from assistant.model.messages import Address
from assistant.model.notices import DoneInPrivate, Origin
from assistant.model.result import Result
from assistant.play.exchange import Exchange
from assistant.storage import chats, people
from assistant.storage.chats import Chat
from assistant.storage.posts import Subject

_CHANGES = frozenset({"sheet", "pools", "load", "undo", "conditions", "turn_order", "combat", "inventory", "points"})


class Outgoing(Struct, gc=False):
    """One message to one address, not yet in words."""

    to: Address
    lang: str
    results: tuple[Result, ...]
    subject: Subject | None = None
    answers: str | None = None
    thread: str | None = None
    hint_to: Address | None = None
    hint_name: str = ""
    copy: bool = False
    secret: bool = False
    rings: tuple[tuple[str, str], ...] = ()
    """Each name in the text that is to mention someone, with their account."""


def outgoing(exchange: Exchange, result: Result) -> list[Outgoing]:
    incoming = exchange.incoming
    here = Address(incoming.network, "chat", incoming.chat)
    results = (*exchange.preface, result, *exchange.extras)
    confidant = exchange.confidant
    others: list[Outgoing] = []

    if confidant is None:
        public = results
    elif incoming.private and confidant == exchange.person_id:
        public = ()
    else:
        public = (exchange.cover,) if exchange.cover else ()
        others.append(_private(exchange, confidant, results, here))
        results = public

    if exchange.whispers:
        if incoming.private:
            results += exchange.whispers
        else:
            others.append(_private(exchange, exchange.person_id, exchange.whispers, here))
    if exchange.for_the_gm and exchange.gm_id is not None:
        others.append(_private(exchange, exchange.gm_id, exchange.for_the_gm, None))
    others += [_private(exchange, person_id, (passed,), here) for person_id, passed in exchange.passed_on]
    if public and exchange.shared and exchange.sender.linked and not exchange.apart:
        origin = Origin(chats.place(incoming.network, exchange.sender.title))
        for chat in other_chats(exchange, exchange.table_id):
            lang = chat.lang or exchange.lang
            others.append(
                Outgoing(chat.address, lang, (origin, *public), exchange.subject, thread=chat.thread, copy=True)
            )
    for table_id, announcement in exchange.announcements:
        for chat in other_chats(exchange, table_id):
            subject = exchange.subject if announcement is result else None
            others.append(
                Outgoing(chat.address, chat.lang or exchange.lang, (announcement,), subject, thread=chat.thread)
            )
    others += [Outgoing(to, exchange.lang, (letter,), hint_to=here, secret=True) for to, letter in exchange.letters]
    if exchange.away and exchange.shared and not exchange.is_gm:
        others += _reports(exchange, result)
    is_secret = incoming.private and (confidant is not None or exchange.met_hidden or bool(exchange.whispers))
    answer = Outgoing(here, exchange.lang, results, exchange.subject, incoming.id, incoming.thread, secret=is_secret)
    for person_id, name in exchange.called:
        _ring(exchange, person_id, name, [answer, *others])
    return [answer, *others]


def _reports(exchange: Exchange, result: Result) -> list[Outgoing]:
    """What a player changes in private is told to the GM, or to the group when there is none."""
    changes = tuple(each for each in (*exchange.preface, result, *exchange.extras) if each.intent in _CHANGES)
    if not changes or not (exchange.undo_step or result.intent == "undo"):
        return []
    told = (DoneInPrivate(), *changes)
    groups = other_chats(exchange, exchange.table_id)
    if exchange.gm_id is None:
        return [Outgoing(chat.address, chat.lang or exchange.lang, told, thread=chat.thread) for chat in groups]
    report = _private(exchange, exchange.gm_id, told, groups[0].address if groups else None)
    return [replace(report, subject=None)]


def _ring(exchange: Exchange, person_id: int, name: str, messages: list[Outgoing]) -> None:
    """One mention, in the chat where that person last spoke, or else in the first on their network."""
    chat_id, network, user = people.last_seat(exchange.db, exchange.table_id, person_id)
    groups = sorted(chats.at_table(exchange.db, exchange.table_id), key=lambda chat: chat.id != chat_id)
    by_address = {message.to: message for message in messages}
    for chat in groups:
        if chat.network == network and chat.address in by_address:
            by_address[chat.address].rings += ((name, user),)
            return


def other_chats(exchange: Exchange, table_id: int) -> list[Chat]:
    return [chat for chat in chats.at_table(exchange.db, table_id) if chat.id != exchange.sender.chat_id]


def _private(exchange: Exchange, person_id: int, results: tuple[Result, ...], here: Address | None) -> Outgoing:
    if person_id == exchange.person_id:
        to, lang, name = (
            Address(exchange.incoming.network, "user", exchange.incoming.user),
            exchange.lang,
            exchange.name,
        )
    else:
        to, their_lang, name = people.private_address(exchange.db, exchange.table_id, person_id)
        lang = their_lang or exchange.lang
    return Outgoing(to, lang, results, exchange.subject, hint_to=here, hint_name=name, secret=True)
