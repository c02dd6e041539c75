"""The SQLite file: opening, migrating, transactions and copies."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from types import TracebackType

from assistant.storage.database import Database

DATABASE_NAME = "regista.sqlite3"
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


class StorageError(Exception):
    """The database is full, locked, damaged or too new. Nothing of the failed call was kept."""


class Guard:
    """Commits a block's transaction, if it began one, or rolls it back and reports disk trouble as StorageError."""

    def __init__(self, db: Database, *, begins: bool) -> None:
        self._db = db
        self._begins = begins

    def __enter__(self) -> Database:
        if self._begins:
            self._run("BEGIN IMMEDIATE")
        return self._db

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        if error is not None:
            self._abandon(error)
        elif self._db.in_transaction:
            self._run("COMMIT")

    def _run(self, statement: str) -> None:
        try:
            self._db.execute(statement)
        except sqlite3.Error as error:
            self._abandon(error)
            raise

    def _abandon(self, error: BaseException) -> None:
        self._db.rollback()
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _STORAGE_CODES:
            raise StorageError(str(error)) from error


@contextmanager
def all_or_nothing(db: Database) -> Iterator[None]:
    """Within a transaction, takes back what a block wrote if it raises. Such blocks may nest."""
    db.execute("SAVEPOINT block")
    try:
        yield
    except Exception:
        if db.in_transaction:  # A full disk ends the whole transaction by itself.
            db.execute("ROLLBACK TO block")
        raise
    finally:
        if db.in_transaction:
            db.execute("RELEASE block")


class Store:
    def __init__(self, data_dir: Path | None, requests: Iterable[type]) -> None:
        self.db = _connect(":memory:" if data_dir is None else _private_file(data_dir / DATABASE_NAME))
        self.db.knows(requests)
        self.reading = Guard(self.db, begins=False)
        self.writing = Guard(self.db, begins=True)
        try:
            with self.reading:
                self.db.executescript(_SETTINGS)
                self._migrate()
        except StorageError:
            self.db.close()
            raise

    def backup(self, target: Path) -> None:
        """The copy takes its name only once it is whole."""
        (_, _, own_file) = self.db.execute("PRAGMA database_list").fetchone()
        if own_file and target.exists() and target.samefile(own_file):
            raise StorageError("a backup cannot replace the database itself")
        partial = target.with_name(f"{target.name}.partial")
        try:
            with self.reading, closing(_connect(_private_file(partial))) as copy:
                self.db.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
            partial.replace(target)
        except OSError as error:
            raise StorageError(str(error)) from error
        finally:
            if partial.is_file():
                partial.unlink()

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
        folder = files("assistant.storage").joinpath("migrations")
        scripts = {int(script.name[:3]): script for script in folder.iterdir() if script.name.endswith(".sql")}
        version, latest = self._version(), max(scripts)
        if version > latest:
            raise StorageError(
                f"the database has format {version}, and this release reads up to {latest}: upgrade Aiuto Regista"
            )
        self.db.execute("PRAGMA journal_mode = WAL").fetchall()
        if version < latest:
            steps = "\n".join(scripts[number].read_text("utf-8") for number in sorted(scripts) if number > version)
            try:
                self.db.executescript(f"BEGIN IMMEDIATE;\n{steps}\nPRAGMA user_version = {latest}; COMMIT")
            except sqlite3.OperationalError:
                self.db.rollback()
                if self._version() != latest:  # Otherwise another process, started with this one, got there first.
                    raise


def _private_file(path: Path) -> Path:
    """SQLite gives its log files the permissions of the database."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Opening and closing a database that this process already has open would drop its POSIX locks.
        if not path.exists():
            path.touch(mode=0o600)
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
