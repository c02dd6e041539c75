"""The library's errors as the three that the service knows, with no token in their text."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from textwrap import shorten

from telegram.error import BadRequest, Conflict, Forbidden, InvalidToken, RetryAfter, TelegramError

from adapters.network import TryLater, Undeliverable
from adapters.runtime.logs import redacted

REASON_CHARACTERS = 200
WRONG_TOKEN = "Telegram does not accept the token: set REGISTA_TELEGRAM_TOKEN to the one that @BotFather gave you"
CONFLICT = "another program reads this bot's messages, or it has a webhook: stop the other one, or run `regista doctor`"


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
        raise (Undeliverable if "too large" in reason.lower() else TryLater)(reason) from None
