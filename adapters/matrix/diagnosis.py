"""The checks of `regista doctor`. They never sync, and leave the bot's device and keys alone."""

from adapters.matrix.client import Client, Refused
from adapters.matrix.cross_signing import APPROVE, NOT_SIGNED, are_ours, is_cross_signed
from adapters.matrix.freshness import is_stale
from adapters.matrix.identity import Identity, KeyFolder
from adapters.matrix.login import OLD_KEYS, Credentials, log_in, published_keys
from adapters.network import Finding, SetupError, TryLater


async def diagnose(
    client: Client, folder: KeyFolder, credentials: Credentials, inviters: tuple[str, ...]
) -> list[Finding]:
    try:
        identity = folder.load()
        kept_token, kept_device = identity.token, identity.device
        opened = await log_in(client, identity, credentials)
        try:
            rooms = (await client.api("GET", "joined_rooms"))["joined_rooms"]
            device = await _device(client, identity, folder, credentials, is_new=identity.token != kept_token)
        finally:
            if opened and identity.device != kept_device:
                await client.api("POST", "logout", body={})
    except SetupError as error:
        return [(False, str(error))]
    except TryLater as error:
        return [(False, f"{error}: check REGISTA_MATRIX_HOMESERVER, now {client.homeserver}, and the connection")]
    invitations = f"only {', '.join(inviters)}" if inviters else "anyone (REGISTA_MATRIX_INVITERS can limit that)"
    return [
        (True, f"logged in as {client.user}; rooms joined: {len(rooms)}"),
        device,
        (True, f"may be invited by {invitations}"),
        *client.clock.findings(),
    ]


async def _device(
    client: Client, identity: Identity, folder: KeyFolder, credentials: Credentials, *, is_new: bool
) -> Finding:
    published = await published_keys(client, client.user)
    if not is_new and await is_stale(client, identity, folder):
        renewed = "the key store is missing or from an older copy: `regista serve` will make a new device"
        return False, renewed if credentials.password else OLD_KEYS
    if not is_new and is_cross_signed(published, client.user, identity.device):
        return True, f"device {identity.device} is cross-signed"
    if published["master_keys"] and not are_ours(published, identity):
        if published["device_keys"].keys() - {identity.device}:
            return False, NOT_SIGNED
        if url := await _approval_url(client):
            return False, APPROVE.format(url=url) + ", while `regista serve` runs"
        if not credentials.password:
            return False, NOT_SIGNED
    return (
        (True, "there is no device yet: `regista serve` makes one, and its encryption keys")
        if is_new
        else (False, NOT_SIGNED)
    )


async def _approval_url(client: Client) -> str | None:
    try:
        page = (await client.api("GET", "auth_metadata", version="v1")).get("account_management_uri")
    except Refused:
        return None
    return f"{page}?action=org.matrix.cross_signing_reset" if page else None
