"""`regista backup` and `regista restore`: checked copies of the database and of the Matrix identity."""

import shutil
from datetime import datetime
from pathlib import Path
from tempfile import mkdtemp

from adapters.network import SetupError
from adapters.runtime.data_folder import lock_folder
from assistant import DATABASE_NAME, StorageError, copy_database

_MATRIX = "matrix"
# The key store beside these is useless once the bot has run again, and a new device takes its place.
_IDENTITIES = "*.json"


def back_up(data_dir: Path, target: Path) -> None:
    source = data_dir / DATABASE_NAME
    if not source.is_file():
        raise SetupError(f"There is no database in {data_dir}: set REGISTA_DATA_DIR to the folder that `serve` uses")
    if target.is_dir():
        target /= f"regista-{_now()}.sqlite3"
    if target.exists():
        raise SetupError(f"{target} already exists: choose another name, or give a folder")
    if not target.parent.is_dir():
        raise SetupError(f"There is no folder {target.parent}: create it first")
    try:
        copy_database(source, target)
    except StorageError as error:
        raise SetupError(f"Nothing was saved from {source}: {error}. Keep your earlier backups") from None
    print(f"Saved the database to {target}, and checked the copy. `regista restore` brings it back.")
    if identities := list((data_dir / _MATRIX).glob(_IDENTITIES)):
        _keys_beside(target).mkdir(mode=0o700, exist_ok=True)
        for identity in identities:
            shutil.copy(identity, _keys_beside(target))
        print(f"Saved the Matrix session and cross-signing keys to {_keys_beside(target)}: keep the two together.")


def restore(data_dir: Path, backup: Path, keys: Path | None) -> None:
    """Nothing is deleted, and nothing is moved until the backup has been checked."""
    if not backup.is_file():
        raise SetupError(f"There is no file {backup}: give one that `regista backup` made")
    if keys and not any(keys.glob(_IDENTITIES)):
        raise SetupError(f"{keys} holds no Matrix session: give a copy of the data folder's matrix/")
    with lock_folder(data_dir):
        checked = data_dir / "restored.sqlite3"
        try:
            copy_database(backup, checked)
        except StorageError as error:
            raise SetupError(f"Cannot restore {backup}: {error}. Nothing was changed") from None
        # A log left beside the restored database would damage it.
        if replaced := list(data_dir.glob(f"{DATABASE_NAME}*")):
            aside = mkdtemp(prefix=f"replaced-{_now()}-", dir=data_dir)
            for path in replaced:
                shutil.move(path, aside)
            print(f"Moved the present database to {aside}.")
        checked.replace(data_dir / DATABASE_NAME)
        print(f"Restored {backup}.")
        _restore_keys(data_dir / _MATRIX, keys or _keys_beside(backup))


def _restore_keys(folder: Path, saved: Path) -> None:
    if any(folder.glob(_IDENTITIES)):
        print(f"Kept {folder}, which is newer than any copy.")
    elif saved.is_dir():
        shutil.copytree(saved, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
        folder.chmod(0o700)
        print(f"Restored the Matrix session from {saved}. Never run the old machine again.")


def _keys_beside(backup: Path) -> Path:
    return backup.with_suffix(f".{_MATRIX}")


def _now() -> str:
    return f"{datetime.now():%Y%m%d-%H%M%S}"
