"""The way of one message: understand, act, decide who sees it, put it into words, and keep it all at once."""

from collections.abc import Callable
from typing import Any

from msgspec import structs

from assistant import audience
from assistant.actions import Refusal, Scene, perform
from assistant.actions.context import TableContext
from assistant.audience import Letter
from assistant.delivery import Delivery
from assistant.flood import Flood, Sender
from assistant.language import understand
from assistant.model.campaign_results import Apology, Notice, Silence, Talk
from assistant.model.intent import Intent
from assistant.model.messages import Answer, Incoming, is_command
from assistant.model.result import Result
from assistant.replies.campaign import is_echo
from assistant.rules.limits import STALE_SECONDS
from assistant.table import chats, handled, people, posts, pruning, seats
from assistant.table.outbox import Rank
from assistant.table.store import StorageError, Store
from assistant.wording import known_language, word

_PRUNE_EVERY_SECONDS = 3600


class Handling:
    def __init__(self, store: Store, delivery: Delivery, clock: Callable[[], float]) -> None:
        self._store = store
        self._delivery = delivery
        self._clock = clock
        self._flood = Flood()
        self._prune_at = 0.0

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

    def _attempt(self, incoming: Incoming, respond: Callable[[Scene], Answer]) -> Answer:
        """Chatter only reads: the transaction begins when there is something to keep."""
        with self._store.reading as db:
            scene = Scene(db, incoming, seats.find(db, incoming), self._clock())
            if scene.seat.handled_id is not None:
                return _repeat(scene, scene.seat.handled_id)
            answer = respond(scene)
        if answer.intent != "none" and not incoming.direct:
            self._flood.count(_sender(scene), scene.sent_at)
        if scene.erased:
            self._store.flush_log()
        return answer

    def _respond(self, scene: Scene) -> Answer:
        incoming = scene.incoming
        if scene.seat.linked and not incoming.private and is_echo(incoming.text):
            return Answer("none", _language(scene, None))
        understanding = understand(
            incoming.text,
            addressed=incoming.addressed or incoming.private,
            context=TableContext(scene),
            file=incoming.file,
        )
        scene.lang = _language(scene, understanding.lang)
        if understanding.intent is not None:
            self._begin(scene)
            if understanding.lang and understanding.lang != scene.seat.person_lang:
                people.set_language(scene.db, scene.person_id, understanding.lang)
            held_back = self._held_back(scene)
            result = held_back or _act(understanding.intent, scene)
            if not isinstance(result, Silence):
                return self._answer(scene, result)
            scene.db.rollback()
            if held_back:
                return Answer("none", scene.lang)
            scene.look_again()  # It was talk after all, and the sender's new seat went with the transaction.
        if scene.seat.relay and scene.seat.linked and not incoming.private:
            return self._relay(scene)
        return Answer("none", scene.lang)

    def _apologise(self, scene: Scene) -> Answer:
        scene.lang = _language(scene, None)
        self._begin(scene)
        result = self._held_back(scene) or Apology()
        return Answer("none", scene.lang) if isinstance(result, Silence) else self._answer(scene, result)

    def _begin(self, scene: Scene) -> None:
        scene.db.execute("BEGIN IMMEDIATE")
        scene.seat = seats.take(scene.db, scene.incoming, scene.seat, scene.lang)
        if scene.now >= self._prune_at:
            self._flood.forget_quiet(scene.now)
            if pruning.prune(scene.db, scene.now):
                self._prune_at = scene.now + _PRUNE_EVERY_SECONDS

    def _held_back(self, scene: Scene) -> Result | None:
        if scene.incoming.direct:
            return None
        if scene.now - scene.sent_at > STALE_SECONDS:
            first = chats.note_outage(scene.db, scene.seat.chat_id, scene.sent_at, scene.now)
            return Notice("outage") if first else Silence()
        verdict = self._flood.verdict(_sender(scene), scene.sent_at)
        if verdict == "answer":
            return None
        return Notice("flood", scene.name) if verdict == "warn" else Silence()

    def _relay(self, scene: Scene) -> Answer:
        text = scene.incoming.text.strip()
        # Commands here are another bot's, and could make it answer on the other side.
        if not text or is_command(text) or scene.now - scene.sent_at > STALE_SECONDS:
            return Answer("none", scene.lang)
        scene.db.execute("BEGIN IMMEDIATE")
        talk = Talk(scene.incoming.network, text)
        letters = [
            Letter(chat.address, chat.lang or scene.lang, (talk,), thread=chat.thread, copy=True)
            for chat in audience.other_chats(scene, scene.table_id)
        ]
        answer = self._send(scene, letters, "none", {}, Rank.TALK)
        self._remember(scene, Answer("none", scene.lang))
        return answer

    def _answer(self, scene: Scene, result: Result) -> Answer:
        answer = self._send(scene, audience.letters(scene, result), result.intent, result.facts(), Rank.REPLY)
        # The answer holds the sender's address, which is not to be kept about someone who was just erased.
        self._remember(scene, Answer(answer.intent, answer.lang, answer.facts) if scene.erased else answer)
        return answer

    def _send(self, scene: Scene, letters: list[Letter], intent: str, facts: dict[str, Any], rank: Rank) -> Answer:
        incoming = scene.incoming
        replies = []
        for letter in letters:
            reply = word(letter, scene.name)
            if not (incoming.direct and letter.to.network == incoming.network):
                self._delivery.queue(letter, reply, scene.person_id, rank)
                if incoming.direct:
                    continue
            elif letter.subject:
                posts.keep(scene.db, letter.to, reply.id, letter.subject, scene.now)
            replies.append(reply)
        return Answer(intent, scene.lang, facts, tuple(replies))

    def _remember(self, scene: Scene, answer: Answer) -> None:
        if scene.incoming.id is not None and scene.seat.chat_id:
            handled.keep(scene.db, scene.seat.chat_id, scene.incoming.id, scene.person_id, answer, scene.now)


def _act(intent: Intent, scene: Scene) -> Result:
    try:
        return perform(intent, scene)
    except Refusal as refusal:
        scene.shared = False
        return refusal.result


def _repeat(scene: Scene, handled_id: int) -> Answer:
    """Someone else who sends the same id learns only what their chat has already seen."""
    person_id, answer = handled.first_answer(scene.db, handled_id)
    if answer is None:
        return Answer("none", _language(scene, None), duplicate=True)
    if person_id != scene.person_id and any(reply.to.kind == "user" for reply in answer.replies):
        return Answer("private", answer.lang, replies=answer.replies[:1], duplicate=True)
    return structs.replace(answer, duplicate=True)


def _language(scene: Scene, of_message: str | None) -> str:
    seat = scene.seat
    return seat.chat_lang or of_message or seat.person_lang or known_language(scene.incoming.lang)


def _sender(scene: Scene) -> Sender:
    return scene.incoming.network, scene.incoming.user
