"""One sync, with its events left raw. nio is shown only what encryption needs.

Left to itself it would decrypt in place, after which a player's message could pass for room state.
"""

import json

import msgspec
import nio
from msgspec import Struct, field

from adapters.matrix.client import LONG_REQUEST_SECONDS, Client, Json, Refused
from adapters.network import TryLater

POLL_SECONDS = 25
POLL_MARGIN_SECONDS = 15
NOTHING = {"not_types": ["*"]}
FILTER = json.dumps(
    {
        "presence": NOTHING,
        "account_data": NOTHING,
        "room": {"ephemeral": NOTHING, "account_data": NOTHING, "timeline": {"limit": 20}},
    }
)
KEY_SHARING_STATE = ("m.room.member", "m.room.encryption")


class Events(Struct):
    events: list[Json] = []


class Timeline(Events):
    limited: bool = False
    prev_batch: str = ""


class JoinedRoom(Struct):
    state: Events = field(default_factory=Events)
    timeline: Timeline = field(default_factory=Timeline)

    @property
    def state_changes(self) -> list[Json]:
        return [event for event in (*self.state.events, *self.timeline.events) if "state_key" in event]


class Invitation(Struct):
    invite_state: Events = field(default_factory=Events)


class RoomNews(Struct):
    join: dict[str, JoinedRoom] = {}
    invite: dict[str, Invitation] = {}
    leave: dict[str, Json] = {}


class Sync(Struct):
    next_batch: str
    rooms: RoomNews = field(default_factory=RoomNews)
    to_device: Events = field(default_factory=Events)
    device_lists: dict[str, list[str]] = {}
    device_one_time_keys_count: dict[str, int] | None = None

    def has_events_from_others(self, bot: str) -> bool:
        return any(event["sender"] != bot for room in self.rooms.join.values() for event in room.timeline.events)


async def next_sync(client: Client, since: str, *, full_state: bool) -> Sync:
    query = {"filter": FILTER, "since": since}
    query |= {"full_state": "true"} if full_state else {"timeout": str(POLL_SECONDS * 1000)}
    seconds = LONG_REQUEST_SECONDS if full_state else POLL_SECONDS + POLL_MARGIN_SECONDS
    try:
        sync = msgspec.convert(await client.api("GET", "sync", query=query, seconds=seconds), Sync)
        if full_state:
            await _add_quiet_rooms(client, sync)
        if sync.device_one_time_keys_count is None:
            # It means none left. But some servers leave out a count that has not changed, so ask.
            sync.device_one_time_keys_count = (await client.api("POST", "keys", "upload", body={})).get(
                "one_time_key_counts", {}
            )
    except (Refused, msgspec.ValidationError) as error:
        raise TryLater(f"cannot sync: {error}") from None
    await _update_encryption(client, sync)
    return sync


async def _add_quiet_rooms(client: Client, sync: Sync) -> None:
    """Some servers send no state for a room in which nothing has happened, even when asked for all of it."""
    for room_id in (await client.api("GET", "joined_rooms"))["joined_rooms"]:
        room = sync.rooms.join.get(room_id, JoinedRoom())
        if room_id not in sync.rooms.leave | sync.rooms.invite and not any(
            event["type"] == "m.room.create" for event in room.state_changes
        ):
            room.state.events = await client.api("GET", "rooms", room_id, "state")
            sync.rooms.join[room_id] = room


async def _update_encryption(client: Client, sync: Sync) -> None:
    for room_id in sync.rooms.leave:
        client.rooms.pop(room_id, None)
        client.invalidate_outbound_session(room_id)
    rooms = {}
    for room_id, room in sync.rooms.join.items():
        changes = [event for event in room.state_changes if event["type"] in KEY_SHARING_STATE]
        # Without `unsigned`, since nio overlooks a membership that has been redacted.
        events: list[Json] = [event | {"unsigned": {}} for event in changes]
        if events:
            rooms[room_id] = {"state": {"events": events}, "timeline": {"events": []}}
    if rooms or sync.to_device.events:
        news = {"next_batch": sync.next_batch, "rooms": {"join": rooms}, "to_device": {"events": sync.to_device.events}}
        # A room key takes several writes, and a crash between them would lose it. Nothing in here suspends.
        with client.store.database.atomic():
            await client.receive_response(nio.SyncResponse.from_dict(news))
    client.olm.add_changed_users(client.olm.tracked_users & set().union(*sync.device_lists.values()))
    if sync.device_one_time_keys_count is not None:  # nio would take a count of 0 for no news.
        client.olm.uploaded_key_count = sync.device_one_time_keys_count.get("signed_curve25519", 0)
