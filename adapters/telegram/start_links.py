"""Links that open the private chat with the bot and type something there, since a bot cannot write first."""

import hmac
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode

from telegram import Bot

_OPENED = re.compile(r"/start ([A-Za-z0-9_-]{1,64})")
_SIGNATURE_LENGTH = 16
# What fits in a link's 64 characters beside the signature.
_TEXT_BYTES = 36


class StartLinks:
    """Anyone can make a start link, so ours are signed: another's cannot put a command in a player's mouth."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    def typing(self, text: str) -> str:
        """If the text is too long, the link only opens the chat."""
        if len(text.encode()) > _TEXT_BYTES:
            return self._bot.link
        body = urlsafe_b64encode(text.encode()).decode().rstrip("=")
        return f"{self._bot.link}?start={self._signature(body)}{body}"

    def resolved(self, text: str) -> str:
        """What a message stands for: itself, unless a start link sent it."""
        if not (opened := _OPENED.fullmatch(text)):
            return text
        signature, body = opened[1][:_SIGNATURE_LENGTH], opened[1][_SIGNATURE_LENGTH:]
        if not hmac.compare_digest(signature, self._signature(body)):
            return "/start"
        return urlsafe_b64decode(body + "==").decode()

    def _signature(self, body: str) -> str:
        return hmac.digest(self._bot.token.encode(), body.encode(), "sha256").hex()[:_SIGNATURE_LENGTH]
