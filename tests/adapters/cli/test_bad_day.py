"""The host's bad day: a damaged, emptied or older database, a wrong clock, an odd password."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from adapters.runtime.settings import load_settings
from assistant import DATABASE_FORMAT, DATABASE_NAME, Assistant, Incoming, StorageError, check_database
from tests.adapters.telegram.stand_in import BotApi
from tests.support.clock import with_a_fast_clock
from tests.support.serve import Serve, run_regista

FORMAT_3 = (Path(__file__).parents[2] / "release" / "format_3.sql").read_text("utf-8")


@pytest.fixture
def data(tmp_path):
    with closing(Assistant(tmp_path / "data")) as assistant:
        for text in ("scheda Mirtilla: FO 11", "3d6"):
            assistant.handle(Incoming(text, direct=True))
    return tmp_path / "data"


@pytest.fixture
def regista(data):
    return lambda *arguments: run_regista(data.parent, *arguments, data_dir=data)


def damage(path):
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'rolls'").fetchone()
        (size,) = db.execute("PRAGMA page_size").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def empty(path):
    path.write_bytes(b"")


def make_older(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.executescript(FORMAT_3)


def strength_in(data):
    with closing(Assistant(data)) as assistant:
        return assistant.handle(Incoming("tiro FO", direct=True)).facts.get("base")


@pytest.mark.parametrize("spoil", [damage, empty])
def test_a_spoiled_database_is_not_saved_and_is_left_alone(data, regista, spoil):
    spoil(data / DATABASE_NAME)
    before = (data / DATABASE_NAME).read_bytes()
    done = regista("backup", "copy.sqlite3")
    assert (done.returncode, done.stdout, "Nothing was saved" in done.stderr) == (1, "", True)
    assert not list(data.parent.glob("copy*"))
    assert "FAIL storage" in regista("doctor").stdout
    assert (data / DATABASE_NAME).read_bytes() == before


def test_backup_and_doctor_do_not_upgrade_and_serve_keeps_a_copy_first(data, regista):
    make_older(data / DATABASE_NAME)
    before = (data / DATABASE_NAME).read_bytes()
    assert regista("backup", "copy.sqlite3").returncode == 0
    assert "ok   storage" in regista("doctor").stdout
    assert ((data / DATABASE_NAME).read_bytes(), check_database(data.parent / "copy.sqlite3")) == (before, 3)
    with BotApi() as api, Serve(data.parent, **api.settings) as serve:
        assert serve.stop() == 0
    formats = [check_database(data / name) for name in (DATABASE_NAME, "regista.format-3.sqlite3")]
    assert formats == [DATABASE_FORMAT, 3]


def test_serve_does_not_start_afresh_on_an_emptied_file(data):
    empty(data / DATABASE_NAME)
    with BotApi() as api:
        done = Serve(data.parent, **api.settings).run("serve")
    assert (done.returncode, "Restore a backup" in done.stderr) == (1, True)
    assert (data / DATABASE_NAME).stat().st_size == 0


def test_a_damaged_page_stops_serve_and_the_roll_is_made_after_a_restore(data, regista):
    regista("backup", "copy.sqlite3")
    damage(data / DATABASE_NAME)
    with BotApi() as api, Serve(data.parent, **api.settings) as serve:
        api.wait_until_polled()
        ada = api.user("Ada")
        api.private(ada).say(ada, "tiro Scassinare 9")
        assert (serve.wait(), "regista restore" in serve.log) == (1, True)
        assert regista("restore", "copy.sqlite3").returncode == 0
        serve.start()
        assert "Scassinare 9" in api.private(ada).next().text
        assert "already using" in regista("restore", "copy.sqlite3").stderr
    assert strength_in(data) == 11
    assert len(list(data.glob(f"replaced-*/{DATABASE_NAME}"))) == 1


@pytest.mark.parametrize("spoil", [damage, empty, Path.unlink])
def test_a_spoiled_backup_is_not_restored(data, regista, spoil):
    regista("backup", "copy.sqlite3")
    spoil(data.parent / "copy.sqlite3")
    assert regista("restore", "copy.sqlite3").returncode == 1
    assert strength_in(data) == 11


def test_a_fast_clock_makes_no_message_stale_and_doctor_tells(tmp_path):
    with BotApi() as api, with_a_fast_clock(Serve(tmp_path, **api.settings), minutes=31) as serve:
        api.wait_until_polled()
        ada = api.user("Ada")
        assert "Scassinare 9" in api.private(ada).ask(ada, "tiro Scassinare 9").text
        assert "FAIL telegram: this machine's clock is 31 min ahead" in serve.run("doctor").stdout


@pytest.mark.parametrize("written", ["'ab${cd}ef'", '"ab${cd}ef"', "ab${cd}ef"])
def test_values_in_dotenv_are_literal(tmp_path, monkeypatch, written):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_text(
        f"REGISTA_MATRIX_HOMESERVER=http://127.0.0.1:1\nREGISTA_MATRIX_USER=@a:b\nREGISTA_MATRIX_PASSWORD={written}\n"
    )
    assert load_settings().matrix_password == "ab${cd}ef"


def test_an_old_sqlite_is_named(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(StorageError, match=r"3\.35 or later"):
        Assistant()
