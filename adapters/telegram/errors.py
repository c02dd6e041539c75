"""The library's errors as the three that the service knows, with no token in their text."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from textwrap import shorten

import httpx
from telegram.error import BadRequest, Conflict, Forbidden, InvalidToken, RetryAfter, TelegramError

from adapters.network import TryLater, Undeliverable
from adapters.runtime.logs import redacted

REASON_CHARACTERS = 200
WRONG_TOKEN = "Telegram does not accept the token: set REGISTA_TELEGRAM_TOKEN to the one that @BotFather gave you"
CONFLICT = "another program reads this bot's messages, or it has a webhook: stop the other one, or run `regista doctor`"
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)

# The library's own errors quote whole payloads, private messages included.
logging.getLogger("telegram").setLevel(logging.CRITICAL + 1)


@contextmanager
def translated() -> Iterator[None]:
    """Raises Undeliverable for what Telegram will always refuse, else TryLater."""
    try:
        yield
    except RetryAfter as error:
        wait = error.retry_after
        raise TryLater("rate limited", wait.total_seconds() if isinstance(wait, timedelta) else wait) from None
    except Forbidden as error:
        raise Undeliverable(redacted(error.message), gone=True) from None
    except BadRequest as error:
        raise Undeliverable(redacted(error.message), gone="chat not found" in error.message.lower()) from None
    except InvalidToken:
        raise TryLater(WRONG_TOKEN) from None  # Replies wait for the operator to set a good one.
    except Conflict:
        raise TryLater(CONFLICT) from None
    except TelegramError as error:
        reason = shorten(redacted(error.message), REASON_CHARACTERS)  # A proxy may answer with a whole page.
        if "too large" in reason.lower():
            raise Undeliverable(reason) from None
        raise TryLater(reason, unsure=may_have_worked(error)) from None


def may_have_worked(error: TelegramError) -> bool:
    got_no_answer = isinstance(error.__cause__, httpx.TransportError) and not isinstance(error.__cause__, _NEVER_SENT)
    return got_no_answer or "gateway time" in error.message.lower()
