"""Tells a key store that was restored from an older copy. Its keys would neither open nor seal anything.

Each start and stop is counted, beside the store and at the homeserver. A copy has the lower count.
"""

from contextlib import suppress

from adapters.matrix.client import Client, Refused
from adapters.matrix.identity import Identity, KeyFolder
from adapters.matrix.login import published_keys

_KIND = "aiuto_regista.runs"


async def is_stale(client: Client, identity: Identity, folder: KeyFolder) -> bool:
    if not folder.has_store(identity.device):
        return identity.device in (await published_keys(client, client.user))["device_keys"]
    try:
        counted = await client.api("GET", *_path(client))
    except Refused:
        return False
    return bool(counted.get("device") == identity.device and counted.get("count", 0) > identity.runs)


async def count_run(client: Client, identity: Identity, folder: KeyFolder) -> None:
    """The folder first, so that a crash in between does not make it look old."""
    identity.runs += 1
    folder.save(identity)
    with suppress(Refused):
        await client.api("PUT", *_path(client), body={"device": identity.device, "count": identity.runs})


def _path(client: Client) -> tuple[str, ...]:
    return "user", client.user, "account_data", _KIND
