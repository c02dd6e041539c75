"""The database file: its permissions, its format, its troubles and its cost."""

import sqlite3
import stat
from importlib.resources import files

import pytest

from assistant import DATABASE_NAME, Assistant, StorageError
from tests.support.looking import bytes_on_disk, connect, history, rows
from tests.support.table import Table


def own_connection(table):
    return table.assistant._store.db


def test_the_files_are_durable_and_for_their_owner_alone(tmp_path):
    table = Table(tmp_path / "new")
    table.player("Eva")("3d6")
    assert stat.S_IMODE(table.data_dir.stat().st_mode) == 0o700
    assert [stat.S_IMODE(path.stat().st_mode) for path in table.data_dir.iterdir()] == [0o600] * 3
    assert rows(table, "PRAGMA journal_mode") == [("wal",)]
    assert own_connection(table).execute("PRAGMA synchronous").fetchall() == [(2,)]


def test_a_newer_format_is_refused_untouched(table, ada):
    with connect(table) as db:
        db.execute("PRAGMA user_version = 999")
    with pytest.raises(StorageError, match="format 999"):
        table.restart()
    assert rows(table, "PRAGMA user_version") == [(999,)]


def test_an_older_format_is_brought_forward(tmp_path):
    old = sqlite3.connect(tmp_path / DATABASE_NAME)
    old.executescript(files("assistant.storage").joinpath("migrations/001_tables.sql").read_text("utf-8"))
    old.executescript("INSERT INTO cursors VALUES ('offset', '7'); PRAGMA user_version = 1")
    old.close()
    table = Table(tmp_path)
    table.player("Ada")("scheda Mirtilla: FO 11")
    assert table.player("Ada")("tiro FO").facts["base"] == 11
    assert table.assistant.cursor("offset") == "7"


def test_a_file_that_is_no_database_is_reported_and_left(tmp_path):
    (tmp_path / DATABASE_NAME).write_bytes(b"my notes " * 200)
    with pytest.raises(StorageError, match="not a database"):
        Assistant(tmp_path)
    assert (tmp_path / DATABASE_NAME).read_bytes() == b"my notes " * 200
    with pytest.raises(StorageError):
        Assistant(tmp_path / DATABASE_NAME / "folder")


def test_a_locked_database_acknowledges_nothing(network):
    eva = network.player("Eva")
    with connect(network) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageError, match="locked"):
            eva("3d6", id="1")
        with pytest.raises(StorageError):
            network.assistant.set_cursor("offset", "2")
        assert "locked" in network.assistant.check()
        assert eva.aside("che bella serata").intent == "none"
    assert network.assistant.check() is None
    assert not eva("3d6", id="1").answer.duplicate
    assert len(network.deliver()) == 1


def test_a_full_database_keeps_nothing_of_the_message(network):
    eva = network.player("Eva")
    db = own_connection(network)
    db.execute(f"PRAGMA max_page_count = {db.execute('PRAGMA page_count').fetchone()[0] + 4}")
    kept = 0
    with pytest.raises(StorageError, match="full"):
        for kept in range(30):
            eva("100d6", id=str(kept))
    for name in ("rolls", "handled", "outbox"):
        assert rows(network, f"SELECT count(*) FROM {name}") == [(kept,)]
    db.execute("PRAGMA max_page_count = 100000")
    assert eva("100d6", id=str(kept)).intent == "dice"
    assert len(network.deliver()) == kept + 1


def test_a_backup_of_a_live_database_opens_whole(table, ada, tmp_path_factory):
    ada("tiro FO")
    folder = tmp_path_factory.mktemp("backup")
    table.assistant.backup(folder / DATABASE_NAME)
    assert [stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()] == [0o600]
    assert history(Table(folder).player("Ada"), id=None) == history(ada)
    with pytest.raises(StorageError, match="itself"):
        table.assistant.backup(table.data_dir / DATABASE_NAME)


def statements(table, action):
    run = []
    own_connection(table).set_trace_callback(run.append)
    action()
    own_connection(table).set_trace_callback(None)
    return run


def test_a_run_of_chatter_reads_the_table_once_and_is_not_stored(table, ada):
    ada.aside("stasera porto io le melanzane")
    assert len(statements(table, lambda: ada.aside("stasera porto io le zucchine"))) == 2
    stranger = table.player("Ugo", chat="no game")
    assert len(statements(table, lambda: stranger.aside("domani piove"))) == 2
    assert b"zucchine" not in bytes_on_disk(table)


@pytest.mark.parametrize(
    "phrase", ["3d6", "tiro Scassinare al buio -5", "/storico", "/storico Ada", "/perche", "/ancora"]
)
def test_everyday_messages_take_a_few_statements_that_scan_nothing(table, ada, phrase):
    ada("tiro FO")
    run = statements(table, lambda: ada(phrase))
    assert len(run) <= 35
    plans = [step for statement in run for *_, step in rows(table, f"EXPLAIN QUERY PLAN {statement}")]
    assert [step for step in plans if step.startswith("SCAN") and "CONSTANT" not in step and "(sub" not in step] == []
