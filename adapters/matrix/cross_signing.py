"""The account vouches for the bot's device. Careful clients share no keys with a device that lacks this."""

from http import HTTPStatus

from nio import Api
from nio.crypto import OlmAccount

from adapters.matrix.client import Client, Json, Refused
from adapters.matrix.identity import Identity
from adapters.matrix.login import password_proof, published_keys

NOT_SIGNED = (
    "the bot's device is not cross-signed, so some clients will not talk to it in encrypted rooms: "
    "sign out the account's other sessions, set REGISTA_MATRIX_PASSWORD and restart"
)
APPROVE = "to let the bot replace the account's cross-signing keys, open {url} as that account and approve"
_APPROVALS = ("m.oauth", "org.matrix.cross_signing_reset")


class AwaitsApproval(Exception):
    """The homeserver leaves logins to matrix-authentication-service, which takes no password for this."""


def are_ours(published: Json, identity: Identity) -> bool:
    key = OlmAccount.from_pickle(identity.self_signing_key, identity.pickle_key).identity_keys["ed25519"]
    return key in published["self_signing_keys"].get("keys", {}).values()


def is_cross_signed(published: Json, user: str, device: str) -> bool:
    signatures = published["device_keys"].get(device, {}).get("signatures", {}).get(user, {})
    return any(name in signatures for name in published["self_signing_keys"].get("keys", {}))


async def cross_sign(client: Client, identity: Identity, password: str | None) -> bool:
    """False if the account's cross-signing keys are someone else's and have to stay."""
    user = client.user_id
    published = await published_keys(client, user)
    if is_cross_signed(published, user, identity.device):
        return True
    master = _SigningKey(user, "master", OlmAccount.from_pickle(identity.master_key, identity.pickle_key))
    signer = _SigningKey(user, "self_signing", OlmAccount.from_pickle(identity.self_signing_key, identity.pickle_key))
    if not are_ours(published, identity):
        # Replacing keys would strip their standing from the account's other sessions.
        if published["master_keys"] and published["device_keys"].keys() - {identity.device}:
            return False
        await _publish(client, {"master_key": master.public, "self_signing_key": master.sign(signer.public)}, password)
    signed = {user: {identity.device: signer.sign(published["device_keys"][identity.device])}}
    answer = await client.api("POST", "keys", "signatures", "upload", body=signed)
    return not answer.get("failures")


async def _publish(client: Client, keys: Json, password: str | None) -> None:
    try:
        await client.api("POST", "keys", "device_signing", "upload", body=keys)
    except Refused as challenge:
        stages = challenge.body.get("params", {})
        if url := next((stages[name].get("url") for name in _APPROVALS if name in stages), None):
            raise AwaitsApproval(APPROVE.format(url=url)) from None
        if challenge.status != HTTPStatus.UNAUTHORIZED or not password:
            raise
        proof = password_proof(client.user_id, password) | {"session": challenge.body.get("session")}
        await client.api("POST", "keys", "device_signing", "upload", body=keys | {"auth": proof})


class _SigningKey:
    """The Ed25519 half of an Olm account."""

    def __init__(self, user: str, usage: str, account: OlmAccount) -> None:
        self._user = user
        self._account = account
        key = account.identity_keys["ed25519"]
        self._name = f"ed25519:{key}"
        self.public: Json = {"user_id": user, "usage": [usage], "keys": {self._name: key}}

    def sign(self, signable: Json) -> Json:
        content = {name: value for name, value in signable.items() if name not in ("signatures", "unsigned")}
        signature = self._account.sign(Api.to_canonical_json(content))
        return content | {"signatures": {self._user: {self._name: signature}}}
