"""The Telegram network as the service and `regista doctor` see it."""

import asyncio
import logging
import re
from functools import partial
from urllib.parse import urlsplit

import httpx
from telegram import Bot
from telegram.error import InvalidToken
from telegram.request import HTTPXRequest

from adapters.network import Finding, Inbox, SetupError, TryLater, Undeliverable
from adapters.runtime.clock import NetworkClock
from adapters.runtime.logs import conceal
from adapters.runtime.retry import persistently
from adapters.telegram.diagnosis import findings
from adapters.telegram.errors import WRONG_TOKEN, translated
from adapters.telegram.ids import NETWORK
from adapters.telegram.members import Members
from adapters.telegram.migrations import Migrations
from adapters.telegram.polling import Poller
from adapters.telegram.receiving import Receiver
from adapters.telegram.sending import Sender
from assistant import Assistant, Reply

# Giving up on a send that Telegram did carry out repeats the message, so be slow to give up.
READ_SECONDS = 10

log = logging.getLogger(__name__)


class TelegramNetwork:
    name = NETWORK

    def __init__(self, assistant: Assistant, *, token: str, api_url: str) -> None:
        conceal(token)
        self._assistant = assistant
        self._clock = NetworkClock()
        self._is_own_server = urlsplit(api_url).hostname != "api.telegram.org"
        hooks = {"event_hooks": {"response": [self._note_date]}}
        self._http = HTTPXRequest(read_timeout=READ_SECONDS, httpx_kwargs=hooks)
        self._bot = Bot(
            token,
            base_url=f"{api_url}/bot",
            base_file_url=f"{api_url}/file/bot",
            request=self._http,
            get_updates_request=self._http,
        )
        self._migrations = Migrations(assistant)
        self._sender = Sender(self._bot, assistant, self._migrations)
        self._members = Members(self._bot, assistant)

    async def connect(self) -> None:
        if not re.fullmatch(r"[A-Za-z0-9_:-]+", self._bot.token):  # Anything else would bend the URL.
            raise SetupError(WRONG_TOKEN)
        try:
            with translated():
                try:
                    await self._bot.initialize()
                except InvalidToken:
                    raise SetupError(WRONG_TOKEN) from None
        except Undeliverable as error:
            raise SetupError(f"The Bot API server refuses the bot ({error}): check REGISTA_TELEGRAM_API_URL") from None

    async def listen(self, inbox: Inbox) -> None:
        receiver = Receiver(self._bot, self._assistant, self._migrations, self._members, self._clock, inbox)
        menus = asyncio.create_task(self._publish_menus())
        try:
            await Poller(self._bot, receiver.handle).run()
        finally:
            menus.cancel()

    async def send(self, reply: Reply) -> str:
        if reply.to.kind == "user":
            await self._members.verify(reply.to.id)
        return await self._sender.send(reply)

    async def close(self) -> None:
        await self._http.shutdown()

    async def diagnose(self) -> list[Finding]:
        """Never polls, which would cut off a running `serve`."""
        try:
            await self.connect()
            with translated():
                webhook = await self._bot.get_webhook_info()
        except SetupError as error:
            return [(False, str(error))]
        except (TryLater, Undeliverable) as error:
            return [(False, f"Cannot reach Telegram ({error}): check the connection and REGISTA_TELEGRAM_API_URL")]
        return findings(self._bot.bot, webhook.url, self._is_own_server) + self._clock.findings()

    async def _note_date(self, response: httpx.Response) -> None:
        self._clock.note(response.headers.get("Date"))

    async def _publish_menus(self) -> None:
        for lang in (None, *self._assistant.languages()):  # None is for clients in any other language.
            try:
                await persistently("telegram menu", partial(self._publish_menu, lang))
            except Undeliverable as error:
                log.warning("telegram menu: %s", error)

    async def _publish_menu(self, lang: str | None) -> None:
        with translated():
            await self._bot.set_my_commands(self._assistant.menu(lang), language_code=lang)
            # A description that the host has written stays.
            if (await self._bot.get_my_description()).description in ("", self._assistant.label("profile", None)):
                await self._bot.set_my_description(self._assistant.label("profile", lang), language_code=lang)
