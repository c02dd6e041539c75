"""The sync loop. Its token is saved only when all that came before it has been committed."""

import asyncio
import time
from functools import partial

from adapters.matrix.client import NETWORK, Client, Json, LoggedOut, Refused
from adapters.matrix.encryption import ENCRYPTED, KeysRefused, care_for_keys, decrypted, keys_need_care
from adapters.matrix.lanes import Lanes, carry_out
from adapters.matrix.late_keys import GRACE_SECONDS, LateKeys
from adapters.matrix.membership import Membership
from adapters.matrix.notes import Notes
from adapters.matrix.reception import Reception, sent_at
from adapters.matrix.room_state import RoomState
from adapters.matrix.rooms import Rooms
from adapters.matrix.sync import Sync, Timeline, next_sync
from adapters.matrix.timeline import is_arrival, missed_events, since_arrival
from adapters.network import Inbox
from assistant import Assistant

# For a reply to go out before the next sync and the write of its token compete with it.
HEAD_START_SECONDS = 0.05
TOKEN = "sync token"
KEYS = "keys"
LATE_KEYS = "late keys"


class Listener:
    _inbox: Inbox

    def __init__(
        self, assistant: Assistant, client: Client, rooms: Rooms, notes: Notes, membership: Membership
    ) -> None:
        self._assistant = assistant
        self._client = client
        self._rooms = rooms
        self._membership = membership
        self._notes = notes
        self._reception = Reception(assistant, client, rooms, membership)
        self._late_keys = LateKeys(notes)
        self._lanes = Lanes()
        self._since = notes[TOKEN]
        self._started_at = time.time()
        self._keys_refused = False

    async def listen(self, inbox: Inbox) -> None:
        """Work that is under way outlives a failed sync, but not a cancellation."""
        self._inbox = inbox
        try:
            while True:
                if self._keys_refused:
                    self._keys_refused = False
                    raise KeysRefused("the homeserver refuses the bot's encryption keys")
                # Room state is not kept across restarts.
                sync = await next_sync(self._client, self._since, full_state=not self._rooms.known)
                jobs = self._take(sync)
                if sync.has_events_from_others(self._client.user_id):
                    await asyncio.sleep(HEAD_START_SECONDS)
                self._advance(sync.next_batch, jobs)
        except (LoggedOut, KeysRefused):
            # A retry under the next session would publish this device's keys as the next one's.
            self._lanes.drop(KEYS)
            raise
        except asyncio.CancelledError:
            self.stop()
            raise

    def stop(self) -> None:
        self._lanes.cancel()

    def _take(self, sync: Sync) -> list[asyncio.Event]:
        jobs = []
        for room_id in sync.rooms.leave:
            self._rooms.states.pop(room_id, None)
            jobs.append(self._lanes.add(room_id, partial(self._membership.removed, room_id)))
        for room_id, room in sync.rooms.join.items():
            self._rooms.states.setdefault(room_id, RoomState()).update(room.state_changes)
            jobs.append(self._lanes.add(room_id, partial(self._read, room_id, room.timeline, self._since)))
            if members := [event["state_key"] for event in room.state_changes if event["type"] == "m.room.member"]:
                jobs.append(self._lanes.add(room_id, partial(self._membership.review, room_id, members)))
        for room_id, invitation in sync.rooms.invite.items():
            answer = partial(self._membership.invited, room_id, invitation.invite_state.events)
            jobs.append(self._lanes.add(room_id, answer))
        self._rooms.announce_change()
        if keys_need_care(self._client) and not self._lanes.is_busy(KEYS):
            self._lanes.add(KEYS, self._care_for_keys)
        if self._late_keys.parked:
            self._lanes.add(LATE_KEYS, self._review_parked)
        return jobs

    async def _care_for_keys(self) -> None:
        try:
            await care_for_keys(self._client)
        except Refused:
            self._keys_refused = self._client.should_upload_keys

    def _advance(self, token: str, jobs: list[asyncio.Event]) -> None:
        if token != self._since:
            self._since = token
            self._lanes.add(TOKEN, partial(self._save_token, token, jobs))

    async def _save_token(self, token: str, jobs: list[asyncio.Event]) -> None:
        for job in jobs:
            await job.wait()
        self._notes[TOKEN] = token

    async def _read(self, room_id: str, timeline: Timeline, since: str) -> None:
        bot, events = self._client.user_id, timeline.events
        if not since:
            events = [event for event in events if sent_at(self._client, event) >= self._started_at]
        elif timeline.limited and not any(is_arrival(event, bot) for event in events):
            events = await missed_events(self._client, room_id, after=since, before=timeline.prev_batch) + events
        for event in since_arrival(events, bot):
            await carry_out(room_id, partial(self._handle, room_id, event))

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
