"""`regista doctor`: checks settings, storage and each network, and says how to mend what fails."""

import asyncio
import shutil
import stat
from collections.abc import Iterator
from contextlib import closing
from difflib import get_close_matches
from itertools import chain
from pathlib import Path
from shlex import quote
from tempfile import TemporaryFile

from adapters.network import Finding, SetupError, TryLater
from adapters.runtime.configured import CheckedNetwork, configured_networks, require_network
from adapters.runtime.data_folder import make_folder
from adapters.runtime.logs import redacted, start_logging
from adapters.runtime.settings import VARIABLES, Settings, find_dotenv, find_toml, load_settings, unknown_variables
from assistant import DATABASE_FORMAT, DATABASE_NAME, Assistant, StorageError, check_database

LOW_DISK_MEGABYTES = 50
PATIENCE_SECONDS = 30


def doctor(config: Path | None) -> bool:
    """Prints a line for each check. True if all passed."""
    healthy = True
    for subject, (passed, line) in _examine(config):
        print(f"{'ok  ' if passed else 'FAIL'} {subject}: {redacted(line)}", flush=True)
        healthy &= passed
    return healthy


def _examine(config: Path | None) -> Iterator[tuple[str, Finding]]:
    try:
        settings = load_settings(config)
    except SetupError as error:
        yield "settings", (False, str(error))
        return
    start_logging("ERROR", settings.secrets)
    yield from (("settings", finding) for finding in _check_settings(settings, config))
    yield from (("storage", finding) for finding in _check_storage(settings.data_dir))
    # In memory: the networks can be checked when the database cannot, and a running `serve` is left alone.
    with closing(Assistant()) as assistant, asyncio.Runner() as runner:
        for network in configured_networks(settings, assistant):
            yield from ((network.name, finding) for finding in runner.run(_check_network(network)))


def _check_settings(settings: Settings, config: Path | None) -> Iterator[Finding]:
    files = [path for path in (find_dotenv(), find_toml(config)) if path]
    yield True, f"read from {', '.join(['the environment', *map(str, files)])}"
    for name in unknown_variables():
        yield False, f"{name} is not a setting: did you mean {get_close_matches(name, VARIABLES, 1, 0)[0]}?"
    for path in filter(_open_to_others, files):
        if any(secret.encode() in path.read_bytes() for secret in settings.secrets):
            yield False, f"other users can read the credentials in {path}: run chmod 600 {quote(str(path))}"
    try:
        require_network(settings)
    except SetupError as error:
        yield False, str(error)


def _check_storage(folder: Path) -> Iterator[Finding]:
    try:
        make_folder(folder)
        TemporaryFile(dir=folder).close()
        damage = _damage_in(folder)
    except SetupError as error:
        yield False, str(error)
        return
    except OSError as error:
        yield False, f"cannot write in {folder} ({error.strerror}): run as its owner, or set REGISTA_DATA_DIR"
        return
    except StorageError as error:
        damage = str(error)
    if damage:
        yield (
            False,
            f"the database in {folder} cannot be used ({damage}): if it is damaged, restore a backup",
        )
    else:
        yield True, f"the database in {folder} is sound"
    if _open_to_others(folder) and any(map(_open_to_others, chain(folder.glob("*.sqlite3*"), folder.glob("matrix")))):
        yield False, f"other users can read the database or the keys: run chmod -R go= {quote(str(folder))}"
    if (free := shutil.disk_usage(folder).free // 2**20) < LOW_DISK_MEGABYTES:
        yield False, f"only {free} MB are free: make room, as no message is answered while the disk is full"


def _damage_in(folder: Path) -> str | None:
    """An older database is left for `serve` to upgrade, since an older `serve` may be using it."""
    path = folder / DATABASE_NAME
    if path.exists() and check_database(path) < DATABASE_FORMAT:
        return None
    with closing(Assistant(folder)) as assistant:
        return assistant.check()


async def _check_network(network: CheckedNetwork) -> list[Finding]:
    try:
        return await asyncio.wait_for(network.diagnose(), PATIENCE_SECONDS)
    except TimeoutError:
        return [(False, f"no answer in {PATIENCE_SECONDS} seconds: check the server's URL and the connection")]
    except (SetupError, TryLater, OSError) as error:
        return [(False, str(error))]
    finally:
        await network.close()


def _open_to_others(path: Path) -> bool:
    return bool(path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO))
