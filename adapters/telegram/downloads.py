"""Fetches a document that a player has sent."""

import logging

from telegram import Bot, Document
from telegram.error import InvalidToken

from adapters.network import TryLater, Undeliverable
from adapters.runtime.retry import Backoff
from adapters.telegram.errors import translated
from assistant import MAX_FILE_BYTES, File

ATTEMPTS = 3
LONGEST_WAIT_SECONDS = 10
NO_FILES = (
    "the server does not hand out files. A Bot API server of your own needs --local, "
    "and its files must be readable here under the same path"
)

log = logging.getLogger(__name__)


async def download(bot: Bot, document: Document) -> File | None:
    """None if Telegram will not hand it over soon: the rest of its chat is waiting."""
    backoff = Backoff()
    for attempts_left in reversed(range(ATTEMPTS)):
        try:
            with translated():
                return File(document.file_name or "", await _content(bot, document))
        except TryLater as error:
            if not attempts_left or (error.seconds or 0) > LONGEST_WAIT_SECONDS:
                break
            await backoff.wait("telegram download", error)
        except Undeliverable as error:
            log.warning("telegram download: %s", error)
            break
    return None


async def _content(bot: Bot, document: Document) -> bytes:
    """An oversize file is not fetched. Blank bytes past the limit have the assistant refuse it, with the cause."""
    if (document.file_size or 0) <= MAX_FILE_BYTES:
        remote = await bot.get_file(document.file_id)
        if (remote.file_size or 0) <= MAX_FILE_BYTES:
            try:
                return bytes(await remote.download_as_bytearray())
            except InvalidToken:  # The library's name for any 404.
                raise Undeliverable(NO_FILES) from None
    return bytes(MAX_FILE_BYTES + 1)
