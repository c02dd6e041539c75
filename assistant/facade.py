"""`Assistant`: the one way in, and the calls that delivery needs."""

import time
from collections.abc import Callable
from pathlib import Path

from assistant import catalog
from assistant.composing import known_language
from assistant.delivery import Delivery
from assistant.features.sheets.values import BadSheet
from assistant.language.commands import split_command
from assistant.language.explain import explained
from assistant.language.reader import Trace
from assistant.model.messages import Address, Answer, Incoming, Reply
from assistant.model.notices import NetworkNotice, Notice
from assistant.pipeline import Pipeline, understood
from assistant.play.context import TableContext
from assistant.play.exchange import Exchange
from assistant.play.mentions import with_plain_names
from assistant.replies.labels import label
from assistant.replies.writer import languages
from assistant.storage import chats, cursors, linking, membership, outbox, senders
from assistant.storage.errors import StorageError
from assistant.storage.store import Store


class Assistant:
    """Synchronous: call it from one thread. Any call may raise StorageError, and has then kept nothing."""

    on_queued: Callable[[str], None] | None = None
    """Told the name of each network for which a reply is being queued, before the commit."""

    on_damaged: Callable[[StorageError], None] | None = None
    """Told when a call fails because the database is damaged, so that trying again is of no use."""

    def __init__(self, data_dir: Path | None = None, *, clock: Callable[[], float] = time.time) -> None:
        """With no folder, everything is kept in memory."""
        self._store = Store(data_dir, catalog.REQUESTS, self._damaged)
        self._clock = clock
        self._delivery = Delivery(self._store.db, clock, self._wake)
        self._pipeline = Pipeline(self._store, self._delivery, clock)

    def handle(self, incoming: Incoming) -> Answer:
        """The message's id, its changes, its roll and its replies commit together."""
        return self._pipeline.handle(incoming)

    def explain(self, incoming: Incoming) -> list[str]:
        """Lines that say how the message would be read at its table now. Nothing is changed."""
        with self._store.reading as db:
            trace = Trace()
            sender = senders.find(db, incoming)
            exchange = Exchange(
                catalog.GAME, db, with_plain_names(db, incoming, sender.table_id), sender, self._clock()
            )
            return explained(trace, understood(exchange, self._pipeline.glances.context(exchange), trace).intent)

    def wants_file(self, text: str, attached: bool = False) -> bool:
        """Whether these words ask to import a file, so that an adapter downloads no other.

        With `attached`, the file comes with them or is what they reply to, and /sheet or /npc is enough.
        """
        if (
            attached
            and (said := split_command(text.strip(), True))
            and isinstance(said, tuple)
            and said[1] in ("sheet", "npc")
        ):
            return not said[0]
        incoming = Incoming(text, network="", chat="", user="")
        with self._store.reading as db:
            nowhere = Exchange(catalog.GAME, db, incoming, senders.find(db, incoming), self._clock())
            return catalog.READER.understand(text, addressed=True, context=TableContext(nowhere)).intent == BadSheet(
                "no_file"
            )

    def waiting(self, network: str) -> list[Address]:
        with self._store.reading as db:
            return outbox.waiting(db, network)

    def next_reply(self, address: Address) -> Reply | None:
        """The same Reply until it is settled. Answers go before relayed talk, whose lines are merged."""
        with self._store.reading:
            return self._delivery.next_reply(address)

    def attempt(self, reply: Reply) -> Reply | None:
        """Call it just before a send that the network could repeat. Gives what to send, if anything still is."""
        with self._store.writing:
            return self._delivery.attempt(reply)

    def not_sent(self, reply: Reply) -> None:
        """The last attempt surely did not arrive, and does not count."""
        with self._store.writing as db:
            outbox.count_attempt(db, reply, -1)

    def delayed(self, reply: Reply) -> None:
        """Tells the group that a private reply is waiting."""
        with self._store.writing:
            self._delivery.delayed(reply)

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

    def open_chat(self, network: str, private: str, group: str) -> None:
        """Others have entered a private chat, which goes on under that id with its own table."""
        with self._store.writing as db:
            membership.open_up(db, network, private, group)

    def groups_of(self, network: str, user: str) -> list[str]:
        """The groups whose tables that account can reach in private."""
        with self._store.reading as db:
            return membership.groups_of(db, network, user)

    def member_left(self, network: str, chat: str, user: str, *, tell: bool = True) -> None:
        """Also for a ban. Repeating the call changes nothing. With `tell`, a table that loses its GM gets a notice."""
        self._pipeline.glances.heard.forget(network, user)
        with self._store.writing as db:
            if membership.leave(db, network, chat, user) and tell and (left := chats.find(db, network, chat)):
                for each in chats.at_table(db, left.table_id):
                    self._delivery.notify(each.address, Notice("gm_left"))

    def menu(self, lang: str | None) -> list[tuple[str, str]]:
        writer, commands = catalog.writer(known_language(lang)), catalog.READER.commands.items()
        return [(writer.command(name)[1:], writer.term(each.purpose)) for name, each in commands if each.purpose]

    def label(self, name: str, lang: str | None) -> str:
        return label(name, catalog.writer(known_language(lang)))

    def languages(self) -> tuple[str, ...]:
        return languages()

    def backup(self, target: Path) -> None:
        self._store.backup(target)

    def check(self) -> str | None:
        """What is wrong with the storage, if anything."""
        return self._store.check()

    def close(self) -> None:
        self._store.db.close()

    def _damaged(self, error: StorageError) -> None:
        if self.on_damaged:
            self.on_damaged(error)

    def _wake(self, network: str) -> None:
        if self.on_queued:
            self.on_queued(network)
