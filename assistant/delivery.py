"""The outbox as delivery sees it. Every method runs inside its caller's transaction."""

from collections.abc import Callable

from msgspec import structs

from assistant import catalog
from assistant.composing import DEFAULT_LANGUAGE, compose
from assistant.limits import RELAYED_LINES, REPLY_UTF16_UNITS, STALE_SECONDS, UNSURE_SENDS
from assistant.model.messages import Address, Reply
from assistant.model.notices import Notice
from assistant.model.text import NEW_LINE, Span
from assistant.play.audience import Outgoing
from assistant.replies.fitting import units
from assistant.replies.labels import label
from assistant.storage import chats, outbox, posts
from assistant.storage.database import Database
from assistant.storage.outbox import Parcel, Queued, Rank

_NOBODY = 0


class Delivery:
    def __init__(self, db: Database, clock: Callable[[], float], wake: Callable[[str], None]) -> None:
        self._db = db
        self._clock = clock
        self._wake = wake

    def queue(self, message: Outgoing, reply: Reply, person_id: int = _NOBODY, rank: Rank = Rank.REPLY) -> None:
        parcel = Parcel(reply, message.subject, message.hint_to, message.hint_name, message.copy)
        outbox.put(self._db, parcel, person_id, self._clock(), rank)
        self._wake(reply.to.network)

    def notify(self, to: Address, notice: Notice, lang: str | None = None) -> None:
        chat = chats.find(self._db, to.network, to.id)
        lang = (chat.lang if chat else None) or lang or DEFAULT_LANGUAGE
        message = Outgoing(to, lang, (notice,), thread=chat.thread if chat else None)
        self.queue(message, compose(message))

    def next_reply(self, to: Address) -> Reply | None:
        while waiting := outbox.first(self._db, to):
            (head,) = waiting
            if head.rank != Rank.TALK and not self._is_stale(head):
                return head.parcel.reply
            # The usual reply is only read, so that delivery does not need the write lock to begin.
            if not self._db.in_transaction:
                self._db.begin()
            if not self._is_stale(head):
                return self._merge_talk(to)
            self._drop_stale(to)
        return None

    def delivered(self, reply: Reply, message_id: str) -> None:
        queued = outbox.take(self._db, reply)
        if queued and queued.parcel.subject:
            posts.keep(self._db, reply, message_id, queued.parcel.subject, self._clock())
            if reply.answers and queued.parcel.subject.roll_id and not reply.thread:
                posts.keep(self._db, reply, posts.ASKED_IN + reply.answers, queued.parcel.subject, self._clock())

    def attempt(self, reply: Reply) -> Reply | None:
        attempts = outbox.count_attempt(self._db, reply, 1)
        if attempts == 1:
            return reply
        mark = Span(label("maybe_repeated", catalog.writer(reply.lang)), "italic")
        return structs.replace(reply, spans=[mark, NEW_LINE, *reply.spans]) if 0 < attempts <= UNSURE_SENDS else None

    def delayed(self, reply: Reply) -> None:
        """Each waiting reply is announced once, however long it waits."""
        waiting = outbox.first(self._db, reply.to, -1)
        for hint_to, name in dict.fromkeys(
            (each.parcel.hint_to, each.parcel.hint_name) for each in waiting if not each.parcel.hinted
        ):
            if hint_to:
                self.notify(hint_to, Notice("secret_waits", name), reply.lang)
        for queued in waiting:
            outbox.rewrite(self._db, queued, structs.replace(queued.parcel, hinted=True), queued.rank)

    def undeliverable(self, reply: Reply, gone: bool) -> None:
        queued = outbox.take(self._db, reply)
        if queued is None:
            return
        lost = [queued]
        if gone:
            lost += outbox.first(self._db, reply.to, -1)
            self.abandon(reply.to)
        for hint_to, name in dict.fromkeys((entry.parcel.hint_to, entry.parcel.hint_name) for entry in lost):
            if hint_to:
                self.notify(hint_to, Notice("no_private", name), reply.lang)

    def abandon(self, to: Address) -> None:
        outbox.clear(self._db, to)
        if to.kind == "chat":
            chats.set_gone(self._db, to.network, to.id, True)

    def redirect(self, old: Address, new: Address) -> None:
        """The ids of messages and threads mean nothing in the new chat."""
        for queued in outbox.first(self._db, old, -1):
            reply = structs.replace(queued.parcel.reply, to=new, answers=None, thread=None)
            outbox.rewrite(self._db, queued, structs.replace(queued.parcel, reply=reply), queued.rank)
            self._wake(new.network)

    def _is_stale(self, queued: Queued) -> bool:
        return queued.parcel.copy and self._clock() - queued.at > STALE_SECONDS

    def _drop_stale(self, to: Address) -> None:
        """After a long outage a chat gets one line, and not all that its linked chats did meanwhile."""
        stale = [queued for queued in outbox.first(self._db, to, -1) if self._is_stale(queued)]
        outbox.remove(self._db, stale)
        if any(queued.rank == Rank.REPLY for queued in stale):
            self.notify(to, Notice("missed"), stale[0].parcel.reply.lang)

    def _merge_talk(self, to: Address) -> Reply:
        head, *rest = outbox.first(self._db, to, RELAYED_LINES)
        spans = head.parcel.reply.spans
        merged = []
        for queued in rest:
            longer = [*spans, NEW_LINE, *queued.parcel.reply.spans]
            if units(longer) > REPLY_UTF16_UNITS:
                break
            spans = longer
            merged.append(queued)
        reply = structs.replace(head.parcel.reply, spans=spans)
        outbox.remove(self._db, merged)
        outbox.rewrite(self._db, head, structs.replace(head.parcel, reply=reply), Rank.STARTED)
        return reply
