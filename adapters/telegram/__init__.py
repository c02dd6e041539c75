"""Telegram, through the Bot API."""

from adapters.telegram.network import TelegramNetwork

__all__ = ["TelegramNetwork"]
