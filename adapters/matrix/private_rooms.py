"""Finds or opens a room that one person alone can read."""

import asyncio
import logging

from adapters.matrix.client import Client, Json, Refused
from adapters.matrix.login import published_keys
from adapters.matrix.room_state import RoomState
from adapters.matrix.rooms import Rooms
from adapters.network import TryLater

log = logging.getLogger(__name__)


class PrivateRooms:
    def __init__(self, client: Client, rooms: Rooms) -> None:
        self._client = client
        self._rooms = rooms
        self._listing = asyncio.Lock()

    async def room_for(self, user: str) -> str:
        """Call it for one reply at a time for each user, or two rooms may be opened."""
        usual = self._rooms.last_private_room(user)
        candidates = [room for room, state in self._rooms.states.items() if self._rooms.partner(room, state) == user]
        for room_id in sorted(candidates, key=lambda room: room != usual):
            # Asked afresh: the sync may not yet have shown an invitation.
            state = RoomState(await self._client.api("GET", "rooms", room_id, "state"))
            if self._rooms.partner(room_id, state) == user:
                return room_id
        return await self._open(user)

    async def _open(self, user: str) -> str:
        settings = {"m.room.history_visibility": {"history_visibility": "invited"}}
        # Someone whose clients have no keys could never read an encrypted room.
        if (await published_keys(self._client, user))["device_keys"]:
            settings["m.room.encryption"] = {"algorithm": "m.megolm.v1.aes-sha2"}
        request: Json = {
            "preset": "private_chat",
            "is_direct": True,
            "invite": [user],
            "power_level_content_override": {"invite": 100},
            "initial_state": [{"type": kind, "state_key": "", "content": value} for kind, value in settings.items()],
        }
        room_id: str = (await self._client.api("POST", "createRoom", body=request))["room_id"]
        await self._list_as_direct(user, room_id)
        # nio can encrypt for a room only once a sync has shown it, with its guest.
        await self._rooms.wait_for(lambda: self._rooms.states.get(room_id, RoomState()).has_seen(user))
        return room_id

    async def _list_as_direct(self, user: str, room_id: str) -> None:
        """Only for the operator's own client, so never worth a second room."""
        path = ("user", self._client.user_id, "account_data", "m.direct")
        try:
            async with self._listing:
                try:
                    direct = await self._client.api("GET", *path)
                except Refused:
                    direct = {}
                await self._client.api("PUT", *path, body=direct | {user: [*direct.get(user, []), room_id]})
        except (TryLater, Refused) as error:
            log.warning("matrix: %s is not listed as a direct chat: %s", room_id, error)
