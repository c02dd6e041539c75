"""Checks and copies a database file, without changing or upgrading it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from assistant.storage.errors import StorageError

EMPTIED = "it is empty, or is not Aiuto Regista's"


def copy_database(source: Path, target: Path) -> None:
    """Raises StorageError unless the copy is sound."""
    if target.exists() and source.exists() and target.samefile(source):
        raise StorageError("a backup cannot replace the database itself")
    with _reading(source) as db:
        write_copy(db, target)


def check_database(path: Path) -> int:
    """Returns its format. Raises StorageError if it is damaged or empty."""
    with _reading(path) as db:
        return _checked(db)


def write_copy(db: sqlite3.Connection, target: Path, *, replaces: bool = True) -> None:
    """The copy takes its name only once it is whole and checked. Another process may be making the same one."""
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(partial)) as copy:
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            _checked(copy)
        if replaces:
            partial.replace(target)
        else:
            with suppress(FileExistsError):
                target.hardlink_to(partial)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(str(error)) from error
    finally:
        if partial.is_file():
            partial.unlink()


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
            yield db
    except sqlite3.Error as error:
        raise StorageError(str(error)) from error


def _checked(db: sqlite3.Connection) -> int:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if not (version and db.execute("SELECT 1 FROM sqlite_master WHERE name = 'rolls'").fetchone()):
        raise StorageError(EMPTIED)
    (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise StorageError(f"it is damaged: {' '.join(verdict.split())}")
    return int(version)
