"""The rooms that the bot is in, and which of them are private chats."""

import asyncio
from collections.abc import Callable

from adapters.matrix.client import Client
from adapters.matrix.notes import Notes
from adapters.matrix.room_state import RoomState


class Rooms:
    def __init__(self, client: Client, notes: Notes) -> None:
        self.states: dict[str, RoomState] = {}
        self.known = False
        """From the first sync on."""
        self._client = client
        self._notes = notes
        self._changed = asyncio.Event()

    def announce_change(self) -> None:
        self.known = True
        self._changed.set()
        self._changed = asyncio.Event()

    async def wait_for(self, condition: Callable[[], bool]) -> None:
        while not (self.known and condition()):
            await self._changed.wait()

    def mark_direct(self, room_id: str) -> None:
        self._notes[f"direct {room_id}"] = "yes"

    def partner(self, room_id: str, state: RoomState) -> str | None:
        """Whose private chat this is. A named room is a table that awaits its players, unless made as a direct chat."""
        other = state.only_other_reader(self._client.user_id)
        return other if other and (not state.title or self._notes[f"direct {room_id}"]) else None

    def chat_of(self, room_id: str, state: RoomState) -> str:
        """A private chat goes by its person, not its room: what is queued for it cannot reach a later guest."""
        return self.partner(room_id, state) or room_id

    def last_private_room(self, user: str) -> str:
        return self._notes[f"private {user}"]

    def note_private_room(self, user: str, room_id: str) -> None:
        self._notes[f"private {user}"] = room_id
        self._notes[f"alone {room_id}"] = user

    def end_privacy(self, room_id: str, state: RoomState) -> str | None:
        """Whose private chat the room was until now, unless it was made as a direct chat."""
        host = self._notes[f"alone {room_id}"]
        if not host or self._notes[f"direct {room_id}"] or state.creator == self._client.user_id:
            return None
        self._notes[f"alone {room_id}"] = ""
        return host

    def needs_warning(self, room_id: str) -> bool:
        """Whether a secret is about to be shown, for the first time, where a later guest could read it."""
        state = self.states.get(room_id)
        return bool(state and state.shows_its_past) and not self._notes[f"warned {room_id}"]

    def note_warning(self, room_id: str) -> None:
        self._notes[f"warned {room_id}"] = "yes"
