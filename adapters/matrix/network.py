"""Matrix as a Network: puts the parts of this package together."""

import logging
from pathlib import Path

from adapters.matrix.client import NETWORK, Client, LoggedOut, Refused
from adapters.matrix.cross_signing import NOT_SIGNED, cross_sign
from adapters.matrix.diagnosis import diagnose
from adapters.matrix.encryption import care_for_keys, close_key_store, open_key_store
from adapters.matrix.identity import KeyFolder
from adapters.matrix.listener import Listener
from adapters.matrix.login import Credentials, log_in
from adapters.matrix.membership import Membership
from adapters.matrix.notes import Notes
from adapters.matrix.rooms import Rooms
from adapters.matrix.sender import Sender
from adapters.network import Finding, Inbox, SetupError
from assistant import Assistant, Reply

log = logging.getLogger(__name__)


class MatrixNetwork:
    name = NETWORK

    def __init__(
        self,
        assistant: Assistant,
        *,
        homeserver: str,
        user: str,
        password: str | None,
        token: str | None,
        data_dir: Path,
        inviters: tuple[str, ...] = (),
    ) -> None:
        self._credentials = Credentials(password, token)
        self._inviters = inviters
        self._folder = KeyFolder(data_dir, user)
        self._client = Client(homeserver, user)
        notes = Notes(assistant, user)
        rooms = Rooms(self._client, notes)
        membership = Membership(assistant, self._client, rooms, notes, inviters)
        self._listener = Listener(assistant, self._client, rooms, notes, membership)
        self._sender = Sender(self._client, rooms)
        self._connected = False

    async def connect(self) -> None:
        identity = self._folder.load()
        await log_in(self._client, identity, self._credentials)
        self._folder.save(identity)
        open_key_store(self._client, identity, self._folder)
        try:
            await care_for_keys(self._client)
        except Refused as error:
            raise SetupError(
                f"Matrix refused the bot's encryption keys ({error}): delete {self._folder.path} to log in afresh"
            ) from None
        try:
            signed = await cross_sign(self._client, identity, self._credentials.password)
        except Refused:
            signed = False
        if not signed:
            log.warning("matrix: %s", NOT_SIGNED)
        self._connected = True

    async def listen(self, inbox: Inbox) -> None:
        if not self._connected:
            await self.connect()
        try:
            await self._listener.listen(inbox)
        except LoggedOut:
            self._connected = False
            raise

    async def send(self, reply: Reply) -> str:
        return await self._sender.send(reply)

    async def diagnose(self) -> list[Finding]:
        return await diagnose(self._client, self._folder, self._credentials, self._inviters)

    async def close(self) -> None:
        self._listener.stop()
        await self._client.close()
        close_key_store(self._client)
