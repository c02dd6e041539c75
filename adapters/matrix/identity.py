"""What makes the bot the same Matrix device after a restart. Only its owner may read any of it."""

import os
import secrets
from pathlib import Path
from urllib.parse import quote

import msgspec
from nio.crypto import OlmAccount

from adapters.network import SetupError
from adapters.runtime.logs import conceal


class Identity(msgspec.Struct):
    pickle_key: str
    """Encrypts nio's key store, and the two cross-signing keys below."""
    master_key: bytes
    self_signing_key: bytes
    device: str = ""
    token: str = ""
    runs: int = 0


class KeyFolder:
    def __init__(self, data_dir: Path, user: str) -> None:
        self.path = data_dir / "matrix"
        self._account = quote(user.casefold(), safe="")
        self._identity_file = self.path / f"{self._account}.json"

    def load(self) -> Identity:
        """A new identity, not yet saved, if there is none."""
        try:
            identity = msgspec.json.decode(self._identity_file.read_bytes(), type=Identity)
        except FileNotFoundError:
            key = secrets.token_urlsafe(32)
            identity = Identity(key, OlmAccount().pickle(key), OlmAccount().pickle(key))
        except (OSError, msgspec.DecodeError) as error:
            raise SetupError(
                f"Cannot read {self._identity_file} ({error}): restore it, or delete {self.path} to log in afresh"
            ) from None
        conceal(identity.pickle_key)
        conceal(identity.token)
        return identity

    def save(self, identity: Identity) -> None:
        conceal(identity.token)
        unfinished = self._private_file(f"{self._account}.new")
        with unfinished.open("wb") as file:
            file.write(msgspec.json.encode(identity))
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(self._identity_file)

    def store_file(self, device: str) -> Path:
        """Made here, since SQLite would let others read it."""
        return self._private_file(self._store_name(device))

    def has_store(self, device: str) -> bool:
        return (self.path / self._store_name(device)).exists()

    def drop_store(self, device: str) -> None:
        (self.path / self._store_name(device)).unlink(missing_ok=True)

    def _store_name(self, device: str) -> str:
        return f"{self._account}.{quote(device, safe='')}.db"

    def _private_file(self, name: str) -> Path:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path.chmod(0o700)
        (self.path / name).touch(mode=0o600)
        return self.path / name
