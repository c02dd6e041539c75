"""`regista serve`: the process around the networks, from the lock on the data folder to the last signal."""

import asyncio
import logging
import signal
from contextlib import closing

from adapters.configured import configured_networks, require_network
from adapters.data_folder import lock_folder
from adapters.logs import redacted, start_logging
from adapters.network import SetupError
from adapters.service import Service
from adapters.settings import Settings

log = logging.getLogger(__name__)


def serve(settings: Settings) -> None:
    require_network(settings)
    start_logging(settings.log_level, settings.secrets)
    with lock_folder(settings.data_dir):
        try:
            asyncio.run(_run_until_signalled(settings))
        except SetupError as error:
            raise SetupError(redacted(str(error))) from None
    log.info("Stopped")


async def _run_until_signalled(settings: Settings) -> None:
    with closing(Service(settings.data_dir)) as service:
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, service.stop)
        await service.run(configured_networks(settings, service.assistant))
