"""The sync loop. Its token is saved only when all that came before it has been committed."""

import asyncio
import logging
import time
from functools import partial

import nio

from adapters.matrix.client import Client, Json, Refused
from adapters.matrix.encryption import ENCRYPTED, care_for_keys, decrypted, keys_need_care
from adapters.matrix.lanes import Lanes, carry_out
from adapters.matrix.late_keys import GRACE_SECONDS, LateKeys
from adapters.matrix.membership import Membership
from adapters.matrix.reception import Reception
from adapters.matrix.room_state import RoomState
from adapters.matrix.rooms import NETWORK, Notes, Rooms
from adapters.matrix.timeline import is_arrival, missed_events, raw, since_arrival
from adapters.network import Inbox, TryLater
from assistant import Assistant

POLL_MILLISECONDS = 25_000
NOTHING = {"not_types": ["*"]}
SYNC_FILTER = {
    "presence": NOTHING,
    "account_data": NOTHING,
    "room": {"ephemeral": NOTHING, "account_data": NOTHING, "timeline": {"limit": 50}},
}
TOKEN = "sync token"
KEYS = "keys"
LATE_KEYS = "late keys"

log = logging.getLogger(__name__)


class Listener:
    _inbox: Inbox

    def __init__(
        self, assistant: Assistant, client: Client, rooms: Rooms, notes: Notes, inviters: tuple[str, ...]
    ) -> None:
        self._assistant = assistant
        self._client = client
        self._rooms = rooms
        self._notes = notes
        self._membership = Membership(assistant, client, rooms, notes, inviters)
        self._reception = Reception(assistant, client, rooms)
        self._late_keys = LateKeys(notes)
        self._lanes = Lanes()
        self._since = notes[TOKEN]
        self._started_at = time.time()

    async def listen(self, inbox: Inbox) -> None:
        """Work that is under way outlives a failed sync, but not a cancellation."""
        self._inbox = inbox
        try:
            while True:
                self._take(await self._sync())
        except asyncio.CancelledError:
            self.stop()
            raise

    def stop(self) -> None:
        self._lanes.cancel()

    async def _sync(self) -> nio.SyncResponse:
        first = not self._rooms.known  # Room state is not kept across restarts.
        try:
            return await self._client.sync(
                0 if first else POLL_MILLISECONDS, SYNC_FILTER, self._since, full_state=first or None
            )
        except Refused as error:
            raise TryLater(str(error)) from None

    def _take(self, sync: nio.SyncResponse) -> None:
        jobs = []
        for room_id in sync.rooms.leave:
            self._rooms.states.pop(room_id, None)
            self._client.rooms.pop(room_id, None)
            self._client.invited_rooms.pop(room_id, None)
            self._client.invalidate_outbound_session(room_id)
            jobs.append(self._lanes.add(room_id, partial(self._membership.removed, room_id)))
        for room_id, room in sync.rooms.join.items():
            self._rooms.states.setdefault(room_id, RoomState()).update(raw(room.state) + raw(room.timeline.events))
            if room.timeline.events or room.timeline.limited:
                jobs.append(self._lanes.add(room_id, partial(self._read, room_id, room.timeline, self._since)))
        for room_id, room in sync.rooms.invite.items():
            for event in room.invite_state:
                if isinstance(event, nio.InviteMemberEvent) and event.state_key == self._client.user_id:
                    is_direct = event.content.get("is_direct") is True
                    answer = partial(self._membership.invited, room_id, event.sender, is_direct=is_direct)
                    jobs.append(self._lanes.add(room_id, answer))
        self._rooms.announce_change()
        if sync.next_batch != self._since:
            self._since = sync.next_batch
            self._lanes.add(TOKEN, partial(self._save_token, self._since, jobs))
        if keys_need_care(self._client) and not self._lanes.is_busy(KEYS):
            self._lanes.add(KEYS, partial(care_for_keys, self._client))
        if self._late_keys.parked:
            self._lanes.add(LATE_KEYS, self._review_parked)

    async def _save_token(self, token: str, jobs: list[asyncio.Event]) -> None:
        for job in jobs:
            await job.wait()
        self._notes[TOKEN] = token

    async def _read(self, room_id: str, timeline: nio.Timeline, since: str) -> None:
        bot, events = self._client.user_id, raw(timeline.events)
        if not since:
            events = [event for event in events if event.get("origin_server_ts", 0) >= self._started_at * 1000]
        elif timeline.limited and not any(is_arrival(event, bot) for event in events):
            events = await self._gap(room_id, since, timeline.prev_batch) + events
        for event in since_arrival(events, bot):
            await carry_out(room_id, partial(self._handle, room_id, event))

    async def _gap(self, room_id: str, after: str, before: str) -> list[Json]:
        try:
            return await missed_events(self._client, room_id, after=after, before=before)
        except Refused as error:
            log.warning("matrix: cannot read what was missed in %s: %s", room_id, error)
            return []

    async def _handle(self, room_id: str, event: Json) -> None:
        if is_arrival(event, self._client.user_id):
            self._membership.arrived(room_id, event["event_id"])
        elif event.get("type") == "m.room.tombstone":
            self._membership.follow_upgrade(room_id)
        elif event.get("sender") == self._client.user_id:
            return
        elif event.get("type") != ENCRYPTED:
            await self._hear(room_id, event)
        elif opened := decrypted(self._client, room_id, event):
            await self._hear(room_id, opened)
        elif "ciphertext" in event["content"]:
            self._late_keys.park(room_id, event)
            self._lanes.add_later(GRACE_SECONDS + 0.1, LATE_KEYS, self._review_parked)

    async def _hear(self, room_id: str, event: Json) -> None:
        if incoming := await self._reception.incoming(room_id, event):
            await self._inbox(incoming)

    async def _review_parked(self) -> None:
        self._late_keys.drop_expired()
        for parked in self._late_keys.parked:
            if opened := decrypted(self._client, parked.room_id, parked.event):
                await carry_out(parked.room_id, partial(self._hear, parked.room_id, opened))
                self._late_keys.release(parked)
        while room_id := self._late_keys.overdue_room():
            if state := self._rooms.states.get(room_id):
                self._assistant.notify(NETWORK, self._rooms.chat_of(room_id, state), "unreadable")
            self._late_keys.mark_reported(room_id)
