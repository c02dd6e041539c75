"""The way of one message: understand, act, decide who sees it, put it into words, and keep it all at once."""

from collections.abc import Callable
from typing import Any

from msgspec import structs

from assistant import catalog
from assistant.composing import compose, known_language
from assistant.delivery import Delivery
from assistant.flood import Account, Flood
from assistant.language.reader import Trace
from assistant.limits import STALE_SECONDS
from assistant.model.intent import Intent, Understanding
from assistant.model.messages import Answer, Incoming, is_command
from assistant.model.notices import Apology, Notice, Silence, Talk
from assistant.model.records import Undoable
from assistant.model.result import Result
from assistant.play.audience import Outgoing, other_chats, outgoing
from assistant.play.context import Glances, TableContext
from assistant.play.exchange import Exchange, Refusal
from assistant.play.hiding import bring_into_play, named_aloud
from assistant.play.mentions import with_plain_names
from assistant.play.prompts import tell_what_is_due, tell_who_is_next
from assistant.replies.notices import is_echo
from assistant.storage import chats, handled, people, posts, pruning, questions, senders, turns
from assistant.storage.errors import StorageError
from assistant.storage.outbox import Rank
from assistant.storage.posts import Subject
from assistant.storage.store import Store

_PRUNE_EVERY_SECONDS = 3600
_ANSWERS_A_QUESTION = (
    "rule",
    "unknown",
    "clarify",
    "jump",
    "hike",
    "lift",
    "throw",
    "fall",
    "run",
    "encumbrance",
    "range",
    "strength_damage",
)


class Pipeline:
    def __init__(self, store: Store, delivery: Delivery, clock: Callable[[], float]) -> None:
        self._store = store
        self._delivery = delivery
        self._clock = clock
        self._flood = Flood()
        self._prune_at = 0.0
        self.glances = Glances()

    def handle(self, incoming: Incoming) -> Answer:
        try:
            return self._attempt(incoming, self._respond)
        except StorageError:
            raise
        except Exception:
            import logging

            logging.getLogger("assistant").exception(
                "Could not handle message %r of %s chat %r", incoming.id, incoming.network, incoming.chat
            )
            return self._attempt(incoming, self._apologise)

    def _attempt(self, incoming: Incoming, respond: Callable[[Exchange], Answer]) -> Answer:
        """Chatter only reads: the transaction begins when there is something to keep."""
        with self._store.reading as db:
            exchange = Exchange(catalog.GAME, db, incoming, senders.find(db, incoming), self._clock())
            if exchange.sender.handled_id is not None:
                return _repeat(exchange, exchange.sender.handled_id)
            if incoming.mentions:
                exchange.incoming = with_plain_names(db, incoming, exchange.table_id)
            answer = respond(exchange)
        chat, lines_of_talk = exchange.sender.chat_id, self.glances.lines_of_talk
        if not (incoming.private or incoming.anonymous):
            self.glances.heard.note(incoming, exchange.sender)
        lines_of_talk[chat] = lines_of_talk.get(chat, 0) + 1 if answer.intent == "none" else 0
        if answer.intent != "none" and not incoming.direct:
            self._flood.count(_account(exchange), exchange.sent_at)
        if answer.intent in _ANSWERS_A_QUESTION and exchange.addressed and not exchange.secret:
            self.glances.asked.note(incoming, exchange.now, declined=answer.intent == "unknown")
        elif answer.intent != "none":
            self.glances.asked.drop(incoming)
        if exchange.erased:
            self.glances.asked.forget_all()
            self.glances.heard.story_in.clear()
            self._store.flush_log()
        return answer

    def _respond(self, exchange: Exchange) -> Answer:
        incoming = exchange.incoming
        if exchange.sender.linked and not incoming.private and is_echo(incoming.text):
            return Answer("none", _language(exchange, None))
        if unveiled := named_aloud(exchange):
            with self._store.writing:  # Apart from the message: the group has read the name, whatever comes of it.
                bring_into_play(unveiled, exchange)
        if incoming.private:
            exchange.heard_in = self.glances.heard.group_of(incoming)
        context = self.glances.context(exchange)
        understanding = understood(exchange, context)
        exchange.lang = _language(exchange, understanding.lang)
        if exchange.sender.has_turns and not incoming.private:
            self._heed(understanding.intent, exchange)
        if understanding.intent is not None:
            self._begin(exchange)
            if understanding.lang and understanding.lang != exchange.sender.person_lang:
                people.set_language(exchange.db, exchange.person_id, understanding.lang)
            if context.answered:
                questions.close(exchange.db, context.answered)
            held_back = self._held_back(exchange)
            result = held_back or act(understanding.intent, exchange)
            if not isinstance(result, Silence):
                return self._answer(exchange, result)
            exchange.db.rollback()
            if held_back:
                return Answer("none", exchange.lang)
            exchange.look_again()  # It was talk after all, and the sender's new seat went with the transaction.
        if exchange.sender.relay and exchange.sender.linked and not incoming.private:
            return self._relay(exchange)
        return Answer("none", exchange.lang)

    def _heed(self, intent: Intent | None, exchange: Exchange) -> None:
        for order in filter(None, (heed(intent, exchange) for heed in catalog.GAME.heeding)):
            with self._store.writing as db:
                turns.put(db, exchange.table_id, order)

    def _apologise(self, exchange: Exchange) -> Answer:
        exchange.lang = _language(exchange, None)
        self._begin(exchange)
        result = self._held_back(exchange) or Apology()
        return Answer("none", exchange.lang) if isinstance(result, Silence) else self._answer(exchange, result)

    def _begin(self, exchange: Exchange) -> None:
        exchange.db.begin()
        exchange.sender = senders.take(exchange.db, exchange.incoming, exchange.sender, exchange.lang)
        if exchange.now >= self._prune_at:
            self._flood.forget_quiet(exchange.now)
            if pruning.prune(exchange.db, exchange.now):
                self._prune_at = exchange.now + _PRUNE_EVERY_SECONDS

    def _held_back(self, exchange: Exchange) -> Result | None:
        if exchange.incoming.direct:
            return None
        if exchange.now - exchange.sent_at > STALE_SECONDS:
            first = chats.note_outage(exchange.db, exchange.sender.chat_id, exchange.sent_at, exchange.now)
            return Notice("outage") if first else Silence()
        verdict = self._flood.verdict(_account(exchange), exchange.sent_at)
        if verdict == "answer":
            return None
        return Notice("flood", exchange.name) if verdict == "warn" else Silence()

    def _relay(self, exchange: Exchange) -> Answer:
        text = exchange.incoming.text.strip()
        # Commands here are another bot's, and could make it answer on the other side.
        if not text or is_command(text) or exchange.now - exchange.sent_at > STALE_SECONDS:
            return Answer("none", exchange.lang)
        exchange.db.begin()
        talk = Talk(exchange.incoming.network, text)
        messages = [
            Outgoing(chat.address, chat.lang or exchange.lang, (talk,), thread=chat.thread, copy=True)
            for chat in other_chats(exchange, exchange.table_id)
        ]
        answer = self._send(exchange, messages, "none", {}, Rank.TALK)
        self._remember(exchange, Answer("none", exchange.lang))
        return answer

    def _answer(self, exchange: Exchange, result: Result) -> Answer:
        answer = self._send(exchange, outgoing(exchange, result), result.intent, facts_of(result, exchange), Rank.REPLY)
        # The answer holds the sender's address, which is not to be kept about someone who was just erased.
        self._remember(exchange, Answer(answer.intent, answer.lang, answer.facts) if exchange.erased else answer)
        return answer

    def _send(
        self, exchange: Exchange, messages: list[Outgoing], intent: str, facts: dict[str, Any], rank: Rank
    ) -> Answer:
        incoming = exchange.incoming
        replies = []
        for message in messages:
            reply = compose(message, exchange.name)
            if not (incoming.direct and message.to.network == incoming.network):
                self._delivery.queue(message, reply, exchange.person_id, rank)
                if incoming.direct:
                    continue
            elif message.subject:
                posts.keep(exchange.db, reply, reply.id, message.subject, exchange.now)
            replies.append(reply)
        return Answer(intent, exchange.lang, facts, tuple(replies))

    def _remember(self, exchange: Exchange, answer: Answer) -> None:
        if exchange.incoming.id is not None and exchange.sender.chat_id:
            handled.keep(
                exchange.db, exchange.sender.chat_id, exchange.incoming.id, exchange.person_id, answer, exchange.now
            )


def understood(exchange: Exchange, context: TableContext, trace: Trace | None = None) -> Understanding:
    incoming = exchange.incoming
    addressed = incoming.addressed or incoming.private
    return catalog.READER.understand(
        incoming.text, addressed=addressed, context=context, file=incoming.file, trace=trace
    )


def act(intent: Intent, exchange: Exchange) -> Result:
    try:
        result = exchange.perform(intent)
        if result.intent == "unknown":
            result = next(filter(None, (answer(exchange) for answer in exchange.game.last_resorts)), result)
    except Refusal as refusal:
        exchange.shared, exchange.facts = False, {}
        return refusal.result
    if exchange.touched:
        tell_what_is_due(exchange)
    if exchange.made_a_move and exchange.sender.has_turns:
        tell_who_is_next(exchange)
    if exchange.undo_step and exchange.subject is None:
        exchange.subject = Subject(undo_step=exchange.undo_step)
        if not is_command(exchange.incoming.text) and (not exchange.addressed or _may_be_misread(result)):
            exchange.also(Undoable())
    return result


def _may_be_misread(result: Result) -> bool:
    return result.intent in ("pools", "inventory", "points", "note", "conditions", "combat", "turn_order", "load")


def facts_of(result: Result, exchange: Exchange) -> dict[str, Any]:
    return {**exchange.facts, **result.facts()} if exchange.facts else result.facts()


def _repeat(exchange: Exchange, handled_id: int) -> Answer:
    """Someone else who sends the same id learns only what their chat has already seen."""
    person_id, answer = handled.first_answer(exchange.db, handled_id)
    if answer is None:
        return Answer("none", _language(exchange, None), duplicate=True)
    if person_id != exchange.person_id and any(reply.to.kind == "user" for reply in answer.replies):
        return Answer("private", answer.lang, replies=answer.replies[:1], duplicate=True)
    return structs.replace(answer, duplicate=True)


def _language(exchange: Exchange, of_message: str | None) -> str:
    sender = exchange.sender
    return sender.chat_lang or of_message or sender.person_lang or known_language(exchange.incoming.lang)


def _account(exchange: Exchange) -> Account:
    return exchange.incoming.network, exchange.incoming.user
