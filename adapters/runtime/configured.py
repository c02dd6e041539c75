"""The networks that the settings turn on. A new network is added here."""

from collections.abc import Iterator
from typing import Protocol

from adapters.network import Finding, Network, SetupError
from adapters.runtime.settings import Settings
from assistant import Assistant


class CheckedNetwork(Network, Protocol):
    async def diagnose(self) -> list[Finding]:
        """Consumes no message."""


def require_network(settings: Settings) -> None:
    if not (settings.telegram_token or settings.matrix_homeserver):
        raise SetupError(
            "No network is configured: set REGISTA_TELEGRAM_TOKEN, or REGISTA_MATRIX_HOMESERVER, "
            "REGISTA_MATRIX_USER and REGISTA_MATRIX_PASSWORD"
        )


def configured_networks(settings: Settings, assistant: Assistant) -> Iterator[CheckedNetwork]:
    """Imports a network's library only if that network is used."""
    if settings.telegram_token:
        from adapters.telegram import TelegramNetwork

        yield TelegramNetwork(assistant, token=settings.telegram_token, api_url=settings.telegram_api_url)
    if settings.matrix_homeserver and settings.matrix_user:
        from adapters.matrix import MatrixNetwork

        yield MatrixNetwork(
            assistant,
            homeserver=settings.matrix_homeserver,
            user=settings.matrix_user,
            password=settings.matrix_password,
            token=settings.matrix_token,
            data_dir=settings.data_dir,
            inviters=settings.matrix_inviters,
        )
