"""The checks of `regista doctor`. They never sync, and leave the bot's device and keys alone."""

from adapters.matrix.client import Client
from adapters.matrix.cross_signing import NOT_SIGNED, is_cross_signed
from adapters.matrix.identity import KeyFolder
from adapters.matrix.login import Credentials, log_in, published_keys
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
            signed = is_cross_signed(await published_keys(client, client.user), client.user, identity.device)
        finally:
            if opened and identity.device != kept_device:
                await client.api("POST", "logout", body={})
    except SetupError as error:
        return [(False, str(error))]
    except TryLater as error:
        return [(False, f"{error}: check REGISTA_MATRIX_HOMESERVER, now {client.homeserver}, and the connection")]
    if identity.token != kept_token:
        device = (True, "there is no device yet: `regista serve` makes one, and its encryption keys")
    else:
        device = (signed, f"device {identity.device} is cross-signed" if signed else NOT_SIGNED)
    invitations = f"only {', '.join(inviters)}" if inviters else "anyone (REGISTA_MATRIX_INVITERS can limit that)"
    return [
        (True, f"logged in as {client.user}; rooms joined: {len(rooms)}"),
        device,
        (True, f"may be invited by {invitations}"),
    ]
