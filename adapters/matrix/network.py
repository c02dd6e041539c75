"""Matrix as a Network: puts the parts of this package together."""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path

from adapters.matrix.client import NETWORK, Client, LoggedOut, Refused
from adapters.matrix.cross_signing import NOT_SIGNED, AwaitsApproval, cross_sign
from adapters.matrix.diagnosis import diagnose
from adapters.matrix.encryption import KeysRefused, care_for_keys, close_key_store, open_key_store
from adapters.matrix.freshness import count_run, is_stale
from adapters.matrix.identity import Identity, KeyFolder
from adapters.matrix.listener import Listener
from adapters.matrix.login import Credentials, become_new_device, log_in
from adapters.matrix.membership import Membership
from adapters.matrix.notes import Notes
from adapters.matrix.rooms import Rooms
from adapters.matrix.sender import Sender
from adapters.network import Finding, Inbox, SetupError, TryLater
from assistant import Assistant, Reply

FAREWELL_SECONDS = 1
FIRST_APPROVAL_SECONDS = 1.0
# An approval lasts ten minutes.
LONGEST_APPROVAL_SECONDS = 30.0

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
        self._sender = Sender(assistant, self._client, rooms)
        self._identity: Identity | None = None
        """Set while connected."""
        self._awaits_approval = False
        self._must_renew = False

    async def connect(self) -> None:
        self._identity = None
        identity = self._folder.load()
        await log_in(self._client, identity, self._credentials)
        if self._must_renew or await is_stale(self._client, identity, self._folder):
            await self._renew(identity)
        try:
            await self._use(identity)
        except Refused:
            await self._renew(identity)
            try:
                await self._use(identity)
            except Refused as error:
                raise SetupError(
                    f"Matrix refused the bot's encryption keys ({error}): delete {self._folder.path} to log in afresh"
                ) from None
        await self._sign(identity)
        self._identity = identity

    async def listen(self, inbox: Inbox) -> None:
        if not self._identity:
            await self.connect()
        approval = asyncio.create_task(self._await_approval())
        try:
            await self._listener.listen(inbox)
        except (LoggedOut, KeysRefused) as error:
            self._identity, self._must_renew = None, isinstance(error, KeysRefused)
            raise
        finally:
            approval.cancel()

    async def send(self, reply: Reply) -> str:
        if not self._identity:
            raise TryLater("not logged in")  # The key store may still be the last device's.
        return await self._sender.send(reply)

    async def diagnose(self) -> list[Finding]:
        return await diagnose(self._client, self._folder, self._credentials, self._inviters)

    async def close(self) -> None:
        self._listener.stop()
        try:
            if self._identity:
                with suppress(TryLater, TimeoutError):
                    await asyncio.wait_for(count_run(self._client, self._identity, self._folder), FAREWELL_SECONDS)
        finally:
            await self._client.close()
            close_key_store(self._client)

    async def _use(self, identity: Identity) -> None:
        await count_run(self._client, identity, self._folder)
        open_key_store(self._client, identity, self._folder)
        await care_for_keys(self._client)

    async def _renew(self, identity: Identity) -> None:
        log.warning("matrix: the key store is missing or from an older copy, so the bot becomes a new device")
        old = identity.device
        await become_new_device(self._client, identity, self._credentials)
        self._must_renew = False
        self._folder.save(identity)
        close_key_store(self._client)
        self._folder.drop_store(old)

    async def _sign(self, identity: Identity) -> None:
        was_waiting, self._awaits_approval = self._awaits_approval, False
        try:
            signed = await cross_sign(self._client, identity, self._credentials.password)
        except Refused:
            signed = False
        except AwaitsApproval as advice:
            self._awaits_approval = True
            if not was_waiting:
                log.warning("matrix: %s", advice)
            return
        if not signed:
            log.warning("matrix: %s", NOT_SIGNED)
        elif was_waiting:
            log.info("matrix: approved, and the bot's device is cross-signed")

    async def _await_approval(self) -> None:
        """Meanwhile the bot works with the clients that accept an unsigned device."""
        seconds = FIRST_APPROVAL_SECONDS
        while self._awaits_approval and self._identity:
            await asyncio.sleep(seconds)
            seconds = min(seconds * 1.5, LONGEST_APPROVAL_SECONDS)
            try:
                await self._sign(self._identity)
            except TryLater:
                self._awaits_approval = True
