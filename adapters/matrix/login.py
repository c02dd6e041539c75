"""Logging in: with the session kept from the last run if it is alive, else with the operator's token or password."""

from contextlib import suppress
from http import HTTPStatus
from typing import NamedTuple

from adapters.matrix.client import Client, Json, LoggedOut, Refused
from adapters.matrix.identity import Identity
from adapters.network import SetupError, TryLater

DEVICE_NAME = "Aiuto Regista"
OLD_KEYS = (
    "The Matrix key store is missing or from an older copy, so the bot must become a new device: "
    "set REGISTA_MATRIX_PASSWORD, or REGISTA_MATRIX_TOKEN to the token of a new login"
)


class Credentials(NamedTuple):
    password: str | None
    token: str | None


async def log_in(client: Client, identity: Identity, credentials: Credentials) -> bool:
    """Sets the session in `client` and in `identity`. True if the password has opened a new one."""
    try:
        if await _resume(client, identity) or await _adopt_token(client, identity, credentials):
            return False
        await _use_password(client, identity, credentials)
    except Refused as error:
        if error.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN) and error.code:
            raise SetupError(
                f"Matrix refused to let {client.user} in ({error.code}): "
                "check REGISTA_MATRIX_USER and REGISTA_MATRIX_PASSWORD"
            ) from None
        raise SetupError(
            f"Cannot log in to Matrix at {client.homeserver} ({error}): set REGISTA_MATRIX_HOMESERVER to the URL "
            "of the homeserver's client API, or REGISTA_MATRIX_TOKEN if it takes no passwords"
        ) from None
    return True


async def become_new_device(client: Client, identity: Identity, credentials: Credentials) -> None:
    """The cross-signing keys stay, so that others go on trusting the bot."""
    if not credentials.password and credentials.token in (None, identity.token):
        raise SetupError(OLD_KEYS)
    with suppress(Refused, LoggedOut):
        await client.api("POST", "logout", body={})
    identity.device = identity.token = ""
    await log_in(client, identity, credentials)


def password_proof(user: str, password: str) -> Json:
    return {"type": "m.login.password", "identifier": {"type": "m.id.user", "user": user}, "password": password}


async def published_keys(client: Client, user: str) -> Json:
    """The user's `device_keys` by device, and any `master_keys` and `self_signing_keys`."""
    answer = await client.api("POST", "keys", "query", body={"device_keys": {user: []}})
    if answer.get("failures"):
        raise TryLater("that person's server does not answer")
    return {kind: answer.get(kind, {}).get(user, {}) for kind in ("device_keys", "master_keys", "self_signing_keys")}


async def _resume(client: Client, identity: Identity) -> bool:
    if not identity.token:
        return False
    try:
        await _device_of(client, identity.token)
    except LoggedOut as ended:
        if not ended.soft:
            identity.device = ""  # The homeserver has dropped the device's keys with it.
        return False
    return True


async def _adopt_token(client: Client, identity: Identity, credentials: Credentials) -> bool:
    if not credentials.token:
        return False
    problem = "Matrix does not accept REGISTA_MATRIX_TOKEN"
    with suppress(LoggedOut):
        device = await _device_of(client, credentials.token)
        taken = (await published_keys(client, client.user))["device_keys"]
        if device and (device == identity.device or device not in taken):
            identity.device, identity.token = device, credentials.token
            return True
        problem = "REGISTA_MATRIX_TOKEN belongs to a session whose encryption keys are elsewhere, as one of Element's"
    if not credentials.password:
        raise SetupError(f"{problem}: set the token of a new login, or REGISTA_MATRIX_PASSWORD")
    return False


async def _use_password(client: Client, identity: Identity, credentials: Credentials) -> None:
    if not credentials.password:
        raise SetupError("There is no live Matrix session: set REGISTA_MATRIX_PASSWORD or REGISTA_MATRIX_TOKEN")
    client.access_token = ""
    request = password_proof(client.user, credentials.password) | {"initial_device_display_name": DEVICE_NAME}
    same_device = {"device_id": identity.device} if identity.device else {}
    session = await client.api("POST", "login", body=request | same_device)
    _check_user(client, session)
    identity.device, identity.token = session["device_id"], session["access_token"]
    client.access_token = identity.token


async def _device_of(client: Client, token: str) -> str:
    client.access_token = token
    session = await client.api("GET", "account", "whoami")
    _check_user(client, session)
    return str(session.get("device_id", ""))


def _check_user(client: Client, session: Json) -> None:
    """Homeservers forgive the case of a name at login, but spell it their own way in every event."""
    if session["user_id"].casefold() != client.user.casefold():
        raise SetupError(f"The Matrix credentials are those of {session['user_id']}: check REGISTA_MATRIX_USER")
    client.user = session["user_id"]
