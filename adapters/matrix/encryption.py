"""The upkeep of end-to-end encryption, which nio does only inside its own sync loop and without minding failures."""

from dataclasses import replace
from uuid import uuid4

import nio

from adapters.matrix.client import Client, Json
from adapters.matrix.identity import Identity, KeyFolder
from adapters.network import TryLater

ENCRYPTED = "m.room.encrypted"
# nio would keep 100,000 of these, for a process that never stops.
REPLAYS_REMEMBERED = 5000


class KeysRefused(TryLater):
    """The homeserver has other keys under the same ids, so the store is an older copy. Connect again."""


def open_key_store(client: Client, identity: Identity, folder: KeyFolder) -> None:
    close_key_store(client)
    store = folder.store_file(identity.device)
    client.config = replace(client.config, pickle_key=identity.pickle_key, store_name=store.name)
    client.store_path = str(store.parent)
    client.restore_login(client.user, identity.device, identity.token)


def close_key_store(client: Client) -> None:
    if client.store:
        client.store.database.close()
        client.store = None


def keys_need_care(client: Client) -> bool:
    return bool(client.should_upload_keys or client.should_claim_keys or client.outgoing_to_device_messages)


async def care_for_keys(client: Client) -> None:
    """Publishes one-time keys and mends broken sessions."""
    if client.should_upload_keys:
        keys = client.olm.share_keys()
        # Saved first: after a crash, other keys under the same ids would be refused for ever.
        client.olm.save_account()
        counts = (await client.api("POST", "keys", "upload", body=keys)).get("one_time_key_counts", {})
        await client.receive_response(nio.KeysUploadResponse(0, counts.get("signed_curve25519", 0)))
    if client.should_claim_keys:
        await client.keys_claim(client.get_users_for_key_claiming())
    for message in list(client.outgoing_to_device_messages):
        await client.to_device(message)


async def share_room_key(client: Client, room_id: str) -> None:
    """Returns once every device in the room has been sent the key. nio would call a failed attempt done."""
    room = client.rooms[room_id]
    if not room.members_synced:
        await client.joined_members(room_id)
    client.olm.update_tracked_users(room)
    if not client.users_for_key_query.isdisjoint(room.users):
        await client.keys_query()
    if not client.olm.should_share_group_session(room_id):
        return
    if missing := client.get_missing_sessions(room_id):
        await client.keys_claim(missing)
    # Always a new key: whoever got the last one in a failed attempt may have left since.
    client.olm.create_outbound_group_session(room_id)
    members = list(room.users)
    for _, messages in list(client.olm.share_group_session_parallel(room_id, members, ignore_unverified_devices=True)):
        await client.api("PUT", "sendToDevice", ENCRYPTED, str(uuid4()), body=messages)
    if members == list(room.users):
        client.olm.outbound_group_sessions[room_id].shared = True
    else:
        await share_room_key(client, room_id)


def decrypted(client: Client, room_id: str, event: Json) -> Json | None:
    """None while the event's room key is missing."""
    sealed = nio.Event.parse_event(event)
    if not isinstance(sealed, nio.MegolmEvent):
        return None
    if not client.olm.inbound_group_store.get(room_id, sealed.sender_key, sealed.session_id):
        return None
    sealed.room_id = room_id
    try:
        inner = client.decrypt_event(sealed).source
    except nio.EncryptionError:
        return None
    if len(client.olm.message_index_store) > REPLAYS_REMEMBERED:
        client.olm.message_index_store.popitem()
    # All else is the homeserver's to say, not the sender's.
    return event | {"type": inner.get("type"), "content": inner.get("content")}
