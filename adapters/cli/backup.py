"""`regista backup`: a consistent copy of the database, taken while it is in use."""

from contextlib import closing
from datetime import datetime
from pathlib import Path

from adapters.network import SetupError
from assistant import DATABASE_NAME, Assistant


def back_up(data_dir: Path, target: Path) -> None:
    if not (data_dir / DATABASE_NAME).is_file():
        raise SetupError(f"There is no database in {data_dir}: set REGISTA_DATA_DIR to the folder that `serve` uses")
    if target.is_dir():
        target /= f"regista-{datetime.now():%Y%m%d-%H%M%S}.sqlite3"
    if target.exists():
        raise SetupError(f"{target} already exists: choose another name, or give a folder")
    if not target.parent.is_dir():
        raise SetupError(f"There is no folder {target.parent}: create it first")
    with closing(Assistant(data_dir)) as assistant:
        assistant.backup(target)
    print(f"Saved the database to {target}. To restore it, stop `serve` and follow docs/hosting.md.")
    if (keys := data_dir / "matrix").is_dir():
        print(f"Also keep a copy of {keys}, taken while `serve` is stopped: it holds the Matrix session and keys.")
