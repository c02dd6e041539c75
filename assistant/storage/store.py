"""The SQLite file: opening, migrating and transactions."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from types import TracebackType
from typing import TypeAlias

from assistant.storage.copies import EMPTIED, write_copy
from assistant.storage.database import Database
from assistant.storage.errors import StorageError

OnDamaged: TypeAlias = Callable[[StorageError], None]

DATABASE_NAME = "regista.sqlite3"
DATABASE_FORMAT = 5
_OLDEST_SQLITE = (3, 35)  # For RETURNING, and upserts with no target.
_LOCK_WAIT_SECONDS = 0.25
# A roll dirties about ten pages, so the default log of 1,000 would stop for a checkpoint every hundred rolls.
_SETTINGS = """
PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
PRAGMA wal_autocheckpoint = 4000;
"""
_STORAGE_CODES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_PROTOCOL,
}


class Guard:
    """Commits a block's transaction, if it began one, or rolls it back and reports disk trouble as StorageError."""

    def __init__(self, db: Database, on_damaged: OnDamaged, *, begins: bool) -> None:
        self._db = db
        self._on_damaged = on_damaged
        self._begins = begins

    def __enter__(self) -> Database:
        self._run(self._db.begin if self._begins else self._db.catch_up)
        return self._db

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        if error is not None:
            self._abandon(error)
        elif self._db.in_transaction:
            self._run(self._db.commit)

    def _run(self, step: Callable[[], None]) -> None:
        try:
            step()
        except sqlite3.Error as error:
            self._abandon(error)
            raise

    def _abandon(self, error: BaseException) -> None:
        self._db.rollback()
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _STORAGE_CODES:
            trouble = StorageError(str(error))
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                self._on_damaged(trouble)
            raise trouble from error


@contextmanager
def all_or_nothing(db: Database) -> Iterator[None]:
    """Within a transaction, takes back what a block wrote if it raises. Such blocks may nest."""
    db.execute("SAVEPOINT block")
    try:
        yield
    except Exception:
        db.memo.forget()
        if db.in_transaction:  # A full disk ends the whole transaction by itself.
            db.execute("ROLLBACK TO block")
        raise
    finally:
        if db.in_transaction:
            db.execute("RELEASE block")


class Store:
    def __init__(self, data_dir: Path | None, requests: Iterable[type], on_damaged: OnDamaged) -> None:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            needed = ".".join(map(str, _OLDEST_SQLITE))
            raise StorageError(f"this Python has SQLite {sqlite3.sqlite_version}: use one with {needed} or later")
        self._path = data_dir and _existing(data_dir / DATABASE_NAME)
        self.db = _connect(self._path or ":memory:")
        self.db.knows(requests)
        self.reading = Guard(self.db, on_damaged, begins=False)
        self.writing = Guard(self.db, on_damaged, begins=True)
        try:
            with self.reading:
                self.db.executescript(_SETTINGS)
                self._migrate()
                self.db.memo.watch(self.db)
        except StorageError:
            self.db.close()
            raise

    def backup(self, target: Path) -> None:
        if self._path and target.exists() and target.samefile(self._path):
            raise StorageError("a backup cannot replace the database itself")
        write_copy(self.db, target)

    def check(self) -> str | None:
        """What is wrong with the database, if anything."""
        try:
            with self.reading as db:
                (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
            with self.writing as db:
                db.execute(f"PRAGMA user_version = {self._version()}")
        except StorageError as error:
            return str(error)
        return None if verdict == "ok" else str(verdict)

    def flush_log(self) -> None:
        """Erased rows linger in the write-ahead log until it is emptied. If that fails now, closing does it."""
        with suppress(sqlite3.OperationalError):
            self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def _version(self) -> int:
        return int(self.db.execute("PRAGMA user_version").fetchone()[0])

    def _migrate(self) -> None:
        version, latest = self._version(), DATABASE_FORMAT
        if version > latest:
            raise StorageError(
                f"the database has format {version}, and this release reads up to {latest}: upgrade Aiuto Regista"
            )
        if self._path and not version:
            raise StorageError(f"{self._path}: {EMPTIED}. Restore a backup, or delete the file to start afresh")
        if self._path and version < latest:
            write_copy(self.db, self._path.with_suffix(f".format-{version}.sqlite3"))
        self.db.execute("PRAGMA journal_mode = WAL").fetchall()
        if version < latest:
            try:
                self.db.executescript(_upgrade_from(version))
            except sqlite3.OperationalError:
                self.db.rollback()
                if self._version() != latest:  # Otherwise another process, started with this one, got there first.
                    raise


def _upgrade_from(version: int) -> str:
    folder = files("assistant.storage").joinpath("migrations")
    scripts = {int(script.name[:3]): script for script in folder.iterdir() if script.name.endswith(".sql")}
    steps = "\n".join(scripts[number].read_text("utf-8") for number in sorted(scripts) if number > version)
    return f"BEGIN IMMEDIATE;\n{steps}\nPRAGMA user_version = {DATABASE_FORMAT}; COMMIT"


def _existing(path: Path) -> Path:
    """A new database is made whole, so an empty file is one that was lost. SQLite's logs take its permissions."""
    try:
        if not path.exists():
            with closing(sqlite3.connect(":memory:")) as blank:
                blank.executescript(_upgrade_from(0))
                write_copy(blank, path, replaces=False)
        path.chmod(0o600)
    except OSError as error:
        raise StorageError(str(error)) from error
    return path


def _connect(path: Path | str) -> Database:
    try:
        return sqlite3.connect(
            path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None, cached_statements=256, factory=Database
        )
    except sqlite3.Error as error:
        raise StorageError(f"{path}: {error}") from error
