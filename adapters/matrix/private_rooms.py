"""Finds or opens a room that one person alone can read."""

import asyncio
import logging
from collections.abc import Callable

from adapters.matrix.client import Client, Json, LoggedOut, Refused
from adapters.matrix.login import published_keys
from adapters.matrix.room_state import MADE_FOR, RoomState
from adapters.matrix.rooms import Rooms
from adapters.network import TryLater

log = logging.getLogger(__name__)


class PrivateRooms:
    def __init__(self, client: Client, rooms: Rooms) -> None:
        self._client = client
        self._rooms = rooms
        self._listing = asyncio.Lock()
        self._just_made: dict[str, str] = {}
        """By guest, the rooms that a sync may not have shown yet."""

    async def room_for(self, user: str, on_delay: Callable[[], None]) -> str:
        """Call it for one reply at a time for each user, or two rooms may be opened."""
        usual = self._rooms.last_private_room(user)
        candidates = [room for room, state in self._rooms.states.items() if self._rooms.partner(room, state) == user]
        for room_id in sorted(candidates, key=lambda room: room != usual):
            # Asked afresh: the sync may not yet have shown an invitation.
            state = RoomState(await self._client.api("GET", "rooms", room_id, "state"))
            if self._rooms.partner(room_id, state) == user:
                return room_id
        try:
            return await self._open(user)
        except TryLater as error:
            if error.seconds is None and not isinstance(error, LoggedOut):
                on_delay()
            raise

    async def _open(self, user: str) -> str:
        """The invitation is a call of its own: while the person's server is down it alone fails, and is repeated."""
        room_id = self._just_made.get(user) or self._unused_room(user) or await self._create(user)
        # Someone whose clients have no keys could never read an encrypted room.
        if (await published_keys(self._client, user))["device_keys"]:
            await self._set_state(room_id, "m.room.encryption", "", {"algorithm": "m.megolm.v1.aes-sha2"})
        await self._set_state(room_id, "m.room.member", user, {"membership": "invite", "is_direct": True})
        self._just_made.pop(user, None)
        await self._list_as_direct(user, room_id)
        # nio can encrypt for a room only once a sync has shown it, with its guest.
        await self._rooms.wait_for(lambda: self._rooms.states.get(room_id, RoomState()).has_seen(user))
        return room_id

    def _unused_room(self, user: str) -> str | None:
        made = (
            room
            for room, state in self._rooms.states.items()
            if state.creator == self._client.user_id and state.made_for == user and not state.has_seen(user)
        )
        return next(made, None)

    async def _create(self, user: str) -> str:
        history = {"type": "m.room.history_visibility", "state_key": "", "content": {"history_visibility": "invited"}}
        request: Json = {
            "preset": "private_chat",
            "creation_content": {MADE_FOR: user},
            "power_level_content_override": {"invite": 100},
            "initial_state": [history],
        }
        room_id: str = (await self._client.api("POST", "createRoom", body=request))["room_id"]
        self._just_made[user] = room_id
        return room_id

    async def _set_state(self, room_id: str, kind: str, key: str, content: Json) -> None:
        await self._client.api("PUT", "rooms", room_id, "state", kind, key, body=content)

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
