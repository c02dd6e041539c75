"""`Assistant`: the one way in, and the calls that delivery needs."""

import time
from collections.abc import Callable
from pathlib import Path

from assistant.actions import Scene
from assistant.actions.context import TableContext
from assistant.delivery import Delivery
from assistant.handling import Handling
from assistant.language import understand
from assistant.model.campaign_results import NetworkNotice, Notice
from assistant.model.character_intents import BadSheet
from assistant.model.messages import Address, Answer, Incoming, Reply
from assistant.replies import conversation
from assistant.replies.voice import languages, voice_for
from assistant.table import chats, cursors, linking, outbox, seats
from assistant.table.store import Store
from assistant.wording import known_language


class Assistant:
    """Synchronous: call it from one thread. Any call may raise StorageError, and has then kept nothing."""

    on_queued: Callable[[str], None] | None = None
    """Told the name of each network for which a reply is being queued, before the commit."""

    def __init__(self, data_dir: Path | None = None, *, clock: Callable[[], float] = time.time) -> None:
        """With no folder, everything is kept in memory."""
        self._store = Store(data_dir)
        self._clock = clock
        self._delivery = Delivery(self._store.db, clock, self._wake)
        self._handling = Handling(self._store, self._delivery, clock)

    def handle(self, incoming: Incoming) -> Answer:
        """The message's id, its changes, its roll and its replies commit together."""
        return self._handling.handle(incoming)

    def wants_file(self, text: str) -> bool:
        """Whether these words ask to import a file, so that an adapter downloads no other."""
        incoming = Incoming(text, network="", chat="", user="")
        with self._store.reading as db:
            nowhere = Scene(db, incoming, seats.find(db, incoming), self._clock())
            return understand(text, addressed=True, context=TableContext(nowhere)).intent == BadSheet("no_file")

    def waiting(self, network: str) -> list[Address]:
        with self._store.reading as db:
            return outbox.waiting(db, network)

    def next_reply(self, address: Address) -> Reply | None:
        """The same Reply until it is settled. Answers go before relayed talk, whose lines are merged."""
        with self._store.reading:
            return self._delivery.next_reply(address)

    def delivered(self, reply: Reply, message_id: str) -> None:
        """`message_id` is the network's, which later messages give as `reply_to`."""
        with self._store.writing:
            self._delivery.delivered(reply, message_id)

    def undeliverable(self, reply: Reply, *, gone: bool = False) -> None:
        """A private reply is replaced by a hint on how to get it. With `gone`, the address's whole queue is."""
        with self._store.writing:
            self._delivery.undeliverable(reply, gone)

    def cursor(self, name: str) -> str | None:
        with self._store.reading as db:
            return cursors.read(db, name)

    def set_cursor(self, name: str, value: str) -> None:
        with self._store.writing as db:
            cursors.write(db, name, value)

    def notify(self, network: str, chat: str, notice: NetworkNotice, lang: str | None = None) -> None:
        """`lang` is a hint, for a chat that has not spoken yet."""
        with self._store.writing as db:
            chats.set_gone(db, network, chat, False)
            self._delivery.notify(Address(network, "chat", chat), Notice(notice), known_language(lang))

    def leave_chat(self, network: str, chat: str) -> None:
        with self._store.writing:
            self._delivery.abandon(Address(network, "chat", chat))

    def move_chat(self, network: str, old: str, new: str) -> None:
        """The chat goes on under another id. Repeating the call changes nothing."""
        if old != new:
            with self._store.writing as db:
                linking.move_chat(db, network, old, new)
                self._delivery.redirect(Address(network, "chat", old), Address(network, "chat", new))

    def menu(self, lang: str | None) -> list[tuple[str, str]]:
        return conversation.menu(voice_for(known_language(lang)))

    def label(self, name: str, lang: str | None) -> str:
        return conversation.label(name, voice_for(known_language(lang)))

    def languages(self) -> tuple[str, ...]:
        return languages()

    def backup(self, target: Path) -> None:
        self._store.backup(target)

    def check(self) -> str | None:
        """What is wrong with the storage, if anything."""
        return self._store.check()

    def close(self) -> None:
        self._store.db.close()

    def _wake(self, network: str) -> None:
        if self.on_queued:
            self.on_queued(network)
