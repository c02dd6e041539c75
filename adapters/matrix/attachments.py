"""Files that people send: which one a command means, and fetching it."""

import logging
from typing import Generic, TypeVar

from nio import EncryptionError
from nio.crypto import decrypt_attachment

from adapters.matrix.client import Client, Refused
from adapters.matrix.reading import Attachment
from adapters.network import TryLater
from adapters.runtime.retry import persistently
from assistant import MAX_FILE_BYTES, File

PAIRING_SECONDS = 300
DOWNLOAD_ATTEMPTS = 6

T = TypeVar("T")
log = logging.getLogger(__name__)


class Unpaired(Generic[T]):
    """Each person's latest file, or latest command that lacks one: Element sends the two as separate messages."""

    def __init__(self) -> None:
        self._latest: dict[tuple[str, str], tuple[T, float]] = {}

    def put(self, room_id: str, sender: str, half: T, at: float) -> None:
        self._latest = {key: kept for key, kept in self._latest.items() if at - kept[1] <= PAIRING_SECONDS}
        self._latest[room_id, sender] = half, at

    def take(self, room_id: str, sender: str, at: float) -> T | None:
        kept = self._latest.pop((room_id, sender), None)
        return kept[0] if kept and at - kept[1] <= PAIRING_SECONDS else None


async def download(client: Client, attachment: Attachment) -> File | None:
    """An oversize file comes back one byte past the limit, for the assistant to refuse. None if it cannot be had."""
    if attachment.claimed_size > MAX_FILE_BYTES:
        return File(attachment.name, bytes(MAX_FILE_BYTES + 1))
    try:
        data = await persistently(
            "matrix download", lambda: client.read_media(attachment.uri, MAX_FILE_BYTES + 1), DOWNLOAD_ATTEMPTS
        )
        if (sealed := attachment.sealed) and len(data) <= MAX_FILE_BYTES:
            data = decrypt_attachment(data, sealed.key.k, sealed.hashes.sha256, sealed.iv)
    except (Refused, TryLater, EncryptionError, ValueError) as error:
        log.warning("matrix: cannot fetch a file: %s", error)
        return None
    return File(attachment.name, data)
