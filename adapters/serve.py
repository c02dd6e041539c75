"""`regista serve`: the process around the networks, from the lock on the data folder to the last signal."""

import asyncio
import logging
import signal
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from pathlib import Path

from adapters.network import Network, SetupError
from adapters.runtime.configured import configured_networks, require_network
from adapters.runtime.data_folder import lock_folder
from adapters.runtime.logs import redacted, start_logging
from adapters.runtime.service import Service
from adapters.runtime.settings import Settings
from assistant import Assistant

log = logging.getLogger(__name__)


def serve(settings: Settings) -> None:
    require_network(settings)
    start_logging(settings.log_level, settings.secrets)
    try:
        run_networks(settings.data_dir, partial(configured_networks, settings))
    except SetupError as error:
        raise SetupError(redacted(str(error))) from None
    log.info("Stopped")


def run_networks(data_dir: Path, networks: Callable[[Assistant], Iterable[Network]]) -> None:
    """Runs until SIGINT or SIGTERM."""

    async def run() -> None:
        with closing(Assistant(data_dir)) as assistant:
            service = Service(assistant)
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, service.stop)
            await service.run(networks(assistant))

    with lock_folder(data_dir):
        asyncio.run(run())
