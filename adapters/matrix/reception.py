"""Turns a person's message into an Incoming, fetching what it points to."""

from functools import partial

from adapters.matrix.attachments import Unpaired, download
from adapters.matrix.client import NETWORK, Client, Json, Refused
from adapters.matrix.encryption import ENCRYPTED, decrypted
from adapters.matrix.membership import Membership
from adapters.matrix.reading import Attachment, Message, read_message
from adapters.matrix.rooms import Rooms
from adapters.network import COMMAND_MARKS, TryLater
from adapters.runtime.retry import persistently
from assistant import Assistant, Incoming

LOOKUP_ATTEMPTS = 4


class Reception:
    def __init__(self, assistant: Assistant, client: Client, rooms: Rooms, membership: Membership) -> None:
        self._membership = membership
        self._assistant = assistant
        self._client = client
        self._rooms = rooms
        self._files: Unpaired[Attachment] = Unpaired()
        self._commands: Unpaired[str] = Unpaired()

    async def incoming(self, room_id: str, event: Json) -> Incoming | None:
        bot, state = self._client.user_id, self._rooms.states.get(room_id)
        message = read_message(event, state, bot) if state else None
        if not (state and message):
            return None
        sender = event["sender"]
        private = self._rooms.partner(room_id, state) == sender
        if private:
            self._rooms.note_private_room(sender, room_id)
            self._membership.verify(sender)
        else:
            self._membership.notice_guests(room_id, state)
        answered = await self._event(room_id, message.reply_to) if message.reply_to else {}
        addressed = (
            private or message.mentions_bot or answered.get("sender") == bot or message.text.startswith(COMMAND_MARKS)
        )

        quoted = read_message(answered, state, bot)
        text, attachment = self._paired(room_id, event, message, quoted.attachment if quoted else None, addressed)
        if not (text or addressed):
            return None
        chat = sender if private else room_id
        file = await download(self._client, attachment) if attachment else None
        if attachment and not file:
            self._assistant.notify(NETWORK, chat, "download_failed")
            return None
        return Incoming(
            text,
            network=NETWORK,
            chat=chat,
            user=sender,
            name=state.name_of(sender),
            chat_title=state.title,
            id=event["event_id"],
            addressed=addressed or bool(file),
            private=private,
            admin=private or state.is_admin(sender),
            reply_to=message.reply_to,
            reply_to_user=answered.get("sender") if answered.get("sender") != bot else None,
            thread=message.thread,
            file=file,
            sent_at=sent_at(self._client, event),
            mentions=message.mentions,
            quoted=quoted.text if quoted and answered.get("sender") != bot else "",
        )

    def _paired(
        self, room_id: str, event: Json, message: Message, answered_file: Attachment | None, addressed: bool
    ) -> tuple[str, Attachment | None]:
        """The words to hand over, and the file to fetch for them if it is meant for the bot."""
        text, sender, at = message.text, event["sender"], sent_at(self._client, event)
        if not message.attachment:
            if not (addressed and self._assistant.wants_file(text, bool(answered_file))):
                return text, None
            attachment = answered_file or self._files.take(room_id, sender, at)
            if not attachment:
                self._commands.put(room_id, sender, text, at)
            return text, attachment
        if not text and (command := self._commands.take(room_id, sender, at)):
            return command, message.attachment
        self._files.put(room_id, sender, message.attachment, at)
        for_us = addressed and (not text or self._assistant.wants_file(text, True))
        return text, message.attachment if for_us else None

    async def _event(self, room_id: str, event_id: str) -> Json:
        """Empty if it cannot be had: the reply is then read as a message of its own."""
        fetch = partial(self._client.api, "GET", "rooms", room_id, "event", event_id)
        try:
            event: Json = await persistently(f"matrix {room_id}", fetch, LOOKUP_ATTEMPTS)
        except (Refused, TryLater):
            return {}
        return (decrypted(self._client, room_id, event) if event.get("type") == ENCRYPTED else None) or event


def sent_at(client: Client, event: Json) -> float:
    return client.clock.on_host(float(event.get("origin_server_ts", 0)) / 1000)
