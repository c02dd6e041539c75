"""The one place that decides who may see what came of a message."""

from msgspec import Struct

from assistant.actions import Scene
from assistant.model.campaign_results import Origin
from assistant.model.messages import Address
from assistant.model.result import Result
from assistant.table import chats, people
from assistant.table.chats import Chat
from assistant.table.posts import Subject


class Letter(Struct, gc=False):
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


def letters(scene: Scene, result: Result) -> list[Letter]:
    incoming = scene.incoming
    here = Address(incoming.network, "chat", incoming.chat)
    results = (result, *scene.extras)
    confidant = scene.confidant
    others: list[Letter] = []

    if confidant is None:
        public = results
    elif incoming.private and confidant == scene.person_id:
        public = ()
    else:
        public = (scene.cover,) if scene.cover else ()
        others.append(_private(scene, confidant, results, here))
        results = public

    if scene.whispers:
        if incoming.private:
            results += scene.whispers
        else:
            others.append(_private(scene, scene.person_id, scene.whispers, here))
    if public and scene.shared and scene.seat.linked and not scene.away:
        origin = Origin(chats.place(incoming.network, scene.seat.title))
        for chat in other_chats(scene, scene.table_id):
            lang = chat.lang or scene.lang
            others.append(Letter(chat.address, lang, (origin, *public), scene.subject, thread=chat.thread, copy=True))
    for table_id, announcement in scene.announcements:
        for chat in other_chats(scene, table_id):
            subject = scene.subject if announcement is result else None
            others.append(Letter(chat.address, chat.lang or scene.lang, (announcement,), subject, thread=chat.thread))
    return [Letter(here, scene.lang, results, scene.subject, incoming.id, incoming.thread), *others]


def other_chats(scene: Scene, table_id: int) -> list[Chat]:
    return [chat for chat in chats.at_table(scene.db, table_id) if chat.id != scene.seat.chat_id]


def _private(scene: Scene, person_id: int, results: tuple[Result, ...], here: Address) -> Letter:
    if person_id == scene.person_id:
        to, lang, name = Address(here.network, "user", scene.incoming.user), scene.lang, scene.name
    else:
        to, their_lang, name = people.private_address(scene.db, scene.table_id, person_id)
        lang = their_lang or scene.lang
    return Letter(to, lang, results, scene.subject, hint_to=here, hint_name=name)
