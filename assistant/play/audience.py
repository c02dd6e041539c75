"""The one place that decides who may see what came of a message."""

from msgspec import Struct

from assistant.model.messages import Address
from assistant.model.notices import Origin
from assistant.model.result import Result
from assistant.play.exchange import Exchange
from assistant.storage import chats, people
from assistant.storage.chats import Chat
from assistant.storage.posts import Subject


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


def outgoing(exchange: Exchange, result: Result) -> list[Outgoing]:
    incoming = exchange.incoming
    here = Address(incoming.network, "chat", incoming.chat)
    results = (result, *exchange.extras)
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
    if public and exchange.shared and exchange.sender.linked and not exchange.away:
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
    return [Outgoing(here, exchange.lang, results, exchange.subject, incoming.id, incoming.thread), *others]


def other_chats(exchange: Exchange, table_id: int) -> list[Chat]:
    return [chat for chat in chats.at_table(exchange.db, table_id) if chat.id != exchange.sender.chat_id]


def _private(exchange: Exchange, person_id: int, results: tuple[Result, ...], here: Address) -> Outgoing:
    if person_id == exchange.person_id:
        to, lang, name = Address(here.network, "user", exchange.incoming.user), exchange.lang, exchange.name
    else:
        to, their_lang, name = people.private_address(exchange.db, exchange.table_id, person_id)
        lang = their_lang or exchange.lang
    return Outgoing(to, lang, results, exchange.subject, hint_to=here, hint_name=name)
