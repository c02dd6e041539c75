"""Comings and goings: invitations, arrivals, upgrades and removals."""

import logging
import time
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import partial
from http import HTTPStatus

from adapters.matrix.client import NETWORK, Client, Json, Refused
from adapters.matrix.notes import Notes
from adapters.matrix.room_state import RoomState
from adapters.matrix.rooms import Rooms
from adapters.network import TryLater
from adapters.runtime.retry import persistently
from assistant import Assistant

JOIN_ATTEMPTS = 12
EARLY_SECONDS = 30

log = logging.getLogger(__name__)


def may_invite(user: str, inviters: tuple[str, ...]) -> bool:
    """An entry is a user id, which may hold `*`, or a server's name. With no entries, anyone may."""
    patterns = (entry if entry.startswith("@") else f"@*:{entry.lstrip('*:')}" for entry in inviters)
    return not inviters or any(fnmatchcase(user.casefold(), pattern.casefold()) for pattern in patterns)


class Membership:
    def __init__(
        self, assistant: Assistant, client: Client, rooms: Rooms, notes: Notes, inviters: tuple[str, ...]
    ) -> None:
        self._assistant = assistant
        self._client = client
        self._rooms = rooms
        self._notes = notes
        self._inviters = inviters

    async def invited(self, room_id: str, state: list[Json]) -> None:
        members = {event.get("state_key"): event for event in state if event["type"] == "m.room.member"}
        invitation = members[self._client.user_id]
        inviter, is_direct = invitation["sender"], invitation["content"].get("is_direct") is True
        if not (may_invite(inviter, self._inviters) or (is_direct and self._shares_a_room(inviter))):
            log.info("matrix: declining an invitation from %s, who is not in REGISTA_MATRIX_INVITERS", inviter)
            await self._decline(room_id)
            return
        if is_direct:
            self._rooms.mark_direct(room_id)
        try:
            await persistently(f"matrix {room_id}", partial(self._join, room_id, time.monotonic()), JOIN_ATTEMPTS)
        except (Refused, TryLater) as error:
            log.warning("matrix: cannot join %s: %s", room_id, error)
            await self._decline(room_id)  # An invitation left open could not be made again.

    async def review(self, room_id: str, users: list[str]) -> None:
        """After changes of membership."""
        if state := self._rooms.states.get(room_id):
            self.notice_guests(room_id, state)
            for user in users:
                if user not in state.joined:
                    self._assistant.member_left(NETWORK, room_id, user)

    def verify(self, user: str) -> None:
        """A group's own lane may not have got to their leaving yet."""
        for room_id in self._assistant.groups_of(NETWORK, user):
            if (state := self._rooms.states.get(room_id)) and state.has_seen(user) and user not in state.joined:
                self._assistant.member_left(NETWORK, room_id, user)

    def notice_guests(self, room_id: str, state: RoomState) -> None:
        """A room that someone prepared alone with the bot keeps its table when the players come."""
        if (
            len(state.members) > 1
            and not self._rooms.partner(room_id, state)
            and (host := self._rooms.end_privacy(room_id, state))
        ):
            self._assistant.open_chat(NETWORK, host, room_id)

    def arrived(self, room_id: str, event_id: str) -> None:
        state = self._rooms.states.get(room_id)
        if not state or self._notes[f"arrival {room_id}"] == event_id:
            return
        if partner := self._rooms.partner(room_id, state):
            self._rooms.note_private_room(partner, room_id)
        if not self.follow_upgrade(state.predecessor) and state.creator != self._client.user_id:
            self._assistant.notify(NETWORK, self._rooms.chat_of(room_id, state), "joined")
        self._notes[f"arrival {room_id}"] = event_id

    def follow_upgrade(self, old_id: str) -> bool:
        """Anyone can claim a predecessor, so the old room's tombstone has to agree."""
        old = self._rooms.states.get(old_id)
        new = self._rooms.states.get(old.successor) if old else None
        if not (old and new and new.predecessor == old_id):
            return False
        self._assistant.move_chat(NETWORK, old_id, old.successor)
        return True

    async def removed(self, room_id: str) -> None:
        self._assistant.leave_chat(NETWORK, room_id)

    async def _join(self, room_id: str, invited_at: float) -> None:
        try:
            await self._client.api("POST", "join", room_id, body={})
        except Refused as error:
            # Another server's invitation arrives before that server has stored it.
            if (
                error.status in (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
                and time.monotonic() - invited_at < EARLY_SECONDS
            ):
                raise TryLater(str(error)) from None
            raise

    def _shares_a_room(self, user: str) -> bool:
        """Players at a table that was let in need their private chats."""
        return any(user in state.members for state in self._rooms.states.values())

    async def _decline(self, room_id: str) -> None:
        with suppress(Refused):
            await self._client.api("POST", "rooms", room_id, "leave", body={})
