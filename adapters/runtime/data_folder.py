"""The folder of the database and the keys, which one `serve` uses at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from adapters.network import SetupError

LOCK_NAME = "serve.lock"


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from None


@contextmanager
def lock_folder(folder: Path) -> Iterator[None]:
    """The operating system lifts the lock when the process dies, however it dies."""
    make_folder(folder)
    try:
        held = FileLock(folder / LOCK_NAME, mode=0o600).acquire(blocking=False)
    except Timeout:
        raise SetupError(
            f"Another `regista serve` is already using {folder}: stop it, or set another REGISTA_DATA_DIR"
        ) from None
    except OSError as error:
        raise _unusable(folder, error) from None
    with held:
        yield


def _unusable(folder: Path, error: OSError) -> SetupError:
    return SetupError(f"Cannot use {folder} ({error.strerror}): set REGISTA_DATA_DIR to a folder that you can write")
