"""Puts a Reply in its room, exactly once."""

import asyncio
import io
from functools import partial
from weakref import WeakValueDictionary

from msgspec.structs import replace

from adapters.matrix.client import Client, Json, Refused
from adapters.matrix.encryption import share_room_key
from adapters.matrix.private_rooms import PrivateRooms
from adapters.matrix.rendering import file_content, media_type, text_content
from adapters.matrix.rooms import Rooms
from adapters.network import TryLater, Undeliverable
from assistant import Assistant, File, Reply, Span, StorageError

MESSAGE = "m.room.message"


class Sender:
    def __init__(self, assistant: Assistant, client: Client, rooms: Rooms) -> None:
        self._assistant = assistant
        self._client = client
        self._rooms = rooms
        self._private_rooms = PrivateRooms(client, rooms)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def send(self, reply: Reply) -> str:
        await self._rooms.wait_for(lambda: True)
        # A person is two addresses, "user" and "chat", with one room and one room key between them.
        async with self._turns.setdefault(reply.to.id, asyncio.Lock()):
            try:
                if not reply.to.id.startswith("@"):
                    return await self._send_in(reply.to.id, reply)
                room_id = await self._private_rooms.room_for(reply.to.id, partial(self._assistant.delayed, reply))
                if reply.secret and self._rooms.needs_warning(room_id):
                    warning = [Span(self._assistant.label("readable_later", reply.lang))]
                    await self._send_in(room_id, Reply(f"{reply.id}.warning", reply.to, reply.lang, warning))
                    self._rooms.note_warning(room_id)
                asked_here = room_id == self._rooms.last_private_room(reply.to.id)
                return await self._send_in(room_id, reply if asked_here else replace(reply, answers=None, thread=None))
            except StorageError as error:
                raise TryLater(str(error)) from None
            except Refused as error:
                # Not `gone`: the bot may only be muted. A removal shows in the sync.
                raise Undeliverable(str(error)) from None

    async def _send_in(self, room_id: str, reply: Reply) -> str:
        """Each event's transaction id comes from the reply's, so the homeserver drops any repeat."""
        if room_id not in self._client.rooms:
            raise Undeliverable("the bot is not in the room", gone=True)
        encrypted = self._client.rooms[room_id].encrypted
        event_ids = []
        if reply.text.strip() or not reply.files:
            event_ids.append(await self._put(room_id, text_content(reply), reply.id))
        for number, file in enumerate(reply.files):
            content = file_content(reply, file, *await self._upload(file, encrypted))
            event_ids.append(await self._put(room_id, content, f"{reply.id}.{number}"))
        return event_ids[0]

    async def _put(self, room_id: str, content: Json, transaction: str) -> str:
        kind = MESSAGE
        if self._client.rooms[room_id].encrypted:
            await share_room_key(self._client, room_id)
            kind, content = self._client.encrypt(room_id, MESSAGE, content)
        sent = await self._client.api("PUT", "rooms", room_id, "send", kind, transaction, body=content)
        return str(sent["event_id"])

    async def _upload(self, file: File, encrypted: bool) -> tuple[str, Json | None]:
        name = None if encrypted else file.name
        response, keys = await self._client.upload(
            io.BytesIO(file.data), media_type(file), name, encrypt=encrypted, filesize=len(file.data)
        )
        return response.content_uri, keys
