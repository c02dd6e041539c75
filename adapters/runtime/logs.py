"""The log on standard error, from which every token and password is cut."""

import logging
import re
import sys
from collections.abc import Iterable
from urllib.parse import quote, quote_plus

HIDDEN = "[hidden]"
OWN_LOGGERS = ("adapters", "assistant")

# Tokens that no setting holds, such as the one that a Matrix login returns.
_TOKEN_SHAPES = re.compile(r"(?:(?<=access_token=)|(?<=Bearer )|\bsy[tr]_)[\w.~+/%-]+")
_secrets: set[str] = set()


def conceal(secret: str) -> None:
    """From now on `secret` is cut from the log, also as a URL or a repr would spell it."""
    _secrets.update({secret, quote(secret, safe=""), quote_plus(secret), repr(secret)[1:-1]} - {""})


def redacted(text: str) -> str:
    for secret in sorted(_secrets, key=len, reverse=True):
        text = text.replace(secret, HIDDEN)
    return _TOKEN_SHAPES.sub(HIDDEN, text)


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record))


def start_logging(level: str, secrets: Iterable[str]) -> None:
    for secret in secrets:
        conceal(secret)
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    # Below WARNING, libraries log whole requests: keys, and messages that were private or encrypted.
    logging.basicConfig(level=max(logging.WARNING, logging.getLevelNamesMapping()[level]), handlers=[handler])
    for name in OWN_LOGGERS:
        logging.getLogger(name).setLevel(level)
    # Python has these ways of its own to standard error, which would go round the formatter.
    logging.raiseExceptions = False
    logging.captureWarnings(True)
    sys.excepthook = lambda kind, error, trace: logging.critical("Stopped by an error", exc_info=(kind, error, trace))
    sys.unraisablehook = lambda ignored: logging.error("Ignored an error", exc_info=ignored.exc_value)
