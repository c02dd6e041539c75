"""The `serve`, `doctor` and `backup` processes, on the Bot API stand-in."""

import resource
import shutil
import signal
import sys

import pytest

from assistant import DATABASE_NAME
from tests.adapters.telegram.stand_in import BotApi
from tests.support.serve import Serve, run_regista

WRONG_TOKEN = "123456:not-the-right-token"


@pytest.fixture
def api():
    with BotApi(privacy=False) as api:
        yield api


@pytest.fixture
def serve(api, tmp_path):
    """Not yet started."""
    return Serve(tmp_path, telegram_token=api.token, telegram_api_url=api.url)


def only_line(run):
    assert run.returncode == 1
    [line] = (run.stdout + run.stderr).splitlines()
    return line


def failures(run):
    assert (run.returncode, run.stderr) == (1, "")
    return "\n".join(line for line in run.stdout.splitlines() if line.startswith("FAIL"))


def test_no_network_is_one_line_and_leaves_nothing(tmp_path):
    assert "set REGISTA_TELEGRAM_TOKEN" in only_line(run_regista(tmp_path, "serve"))
    assert not list(tmp_path.iterdir())


def test_a_wrong_token_is_one_line_without_the_token(serve):
    serve.settings["telegram_token"] = WRONG_TOKEN
    line = only_line(serve.run("serve"))
    assert "REGISTA_TELEGRAM_TOKEN" in line
    assert "not-the-right" not in line


def test_an_unusable_data_folder_is_one_line(serve):
    serve.data_dir.touch()
    assert "REGISTA_DATA_DIR" in only_line(serve.run("serve"))


def test_a_damaged_database_is_one_line(serve):
    serve.data_dir.mkdir()
    (serve.data_dir / DATABASE_NAME).write_text("not a database " * 100)
    assert "Cannot use the database" in only_line(serve.run("serve"))


def test_one_serve_to_a_folder_and_a_kill_frees_it(api, serve):
    with serve:
        assert "already using" in only_line(serve.run("serve"))
        serve.kill()
        serve.start()
        assert "Scassinare" in api.group("Tavolo").ask(api.user("Ada"), "tiro Scassinare 9").text


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_drains_and_exits_leaving_private_files_and_a_clean_log(api, serve, number):
    group = api.group("Tavolo")
    fault = api.fail("sendMessage", 502, times=float("inf"))
    with serve:
        group.say(api.user("Ada"), "tiro Scassinare 9")
        api.wait_for(lambda: fault.hits, "a first attempt")
        modes = {path.name: path.stat().st_mode & 0o077 for path in (serve.data_dir, *serve.data_dir.rglob("*"))}
        serve.process.send_signal(number)
        serve.wait_for_log("Stopping")
        fault.lift()
        assert serve.wait() == 0
    assert len(group.sent) == 1
    assert DATABASE_NAME in modes
    assert not any(modes.values()), modes
    assert api.token.partition(":")[2] not in serve.log
    assert "Traceback" not in serve.log


@pytest.mark.skipif(sys.platform != "linux", reason="prlimit")
def test_a_full_disk_is_waited_out(api, serve):
    group = api.group("Tavolo")
    with serve:
        group.ask(api.user("Ada"), "3d6")
        serve.wait_for_log("delivered")
        # The log, far shorter than the database's write-ahead file, can still grow.
        full = (serve.data_dir / f"{DATABASE_NAME}-wal").stat().st_size
        roomy = resource.prlimit(serve.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(serve.process.pid, resource.RLIMIT_FSIZE, (full, roomy[1]))
        asked = group.say(api.user("Bruno"), "tiro Scassinare 9")
        serve.wait_for_log("storage: ")
        assert len(group.sent) == 1
        resource.prlimit(serve.process.pid, resource.RLIMIT_FSIZE, roomy)
        assert group.next().answers == asked["message_id"]
        assert serve.stop() == 0
    assert len(group.sent) == 2


def test_a_live_backup_restores_the_table(api, serve, tmp_path):
    group, ada = api.group("Tavolo"), api.user("Ada")
    with serve:
        group.ask(ada, "scheda Mirtilla: Scassinare 14")
        serve.wait_for_log("delivered")
        assert serve.run("backup").returncode == 0
        [copy] = tmp_path.glob("regista-*")
        assert copy.stat().st_mode & 0o077 == 0
        assert "already exists" in only_line(serve.run("backup", copy))
        assert "no folder" in only_line(serve.run("backup", "nowhere/copy"))
        serve.stop()
        shutil.rmtree(serve.data_dir)
        assert "no database" in only_line(serve.run("backup"))
        serve.data_dir.mkdir()
        shutil.copy(copy, serve.data_dir / DATABASE_NAME)
        serve.start()
        asked = group.say(ada, "tiro Scassinare")
        api.wait_for(lambda: group.sent[-1].answers == asked["message_id"], "the roll")
        assert "Scassinare 14" in group.sent[-1].text


def test_doctor_passes_beside_a_running_serve(api, serve):
    with serve:
        report = serve.run("doctor")
        assert report.returncode == 0, report.stdout
        assert all(f"ok   {subject}: " in report.stdout for subject in ("settings", "storage", "telegram"))
        assert "Scassinare" in api.group("Tavolo").ask(api.user("Ada"), "tiro Scassinare 9").text


def test_doctor_without_a_network_or_with_a_bad_setting(tmp_path):
    assert "set REGISTA_TELEGRAM_TOKEN" in failures(run_regista(tmp_path, "doctor"))
    assert "REGISTA_MATRIX_USER" in failures(run_regista(tmp_path, "doctor", matrix_user="regista"))


def test_doctor_finds_every_fault_in_one_run(serve, tmp_path):
    serve.settings["telegram_token"] = WRONG_TOKEN
    (tmp_path / ".env").write_text(f"REGISTA_TELEGRAM_TOKN={WRONG_TOKEN}")
    serve.data_dir.mkdir()
    (serve.data_dir / DATABASE_NAME).write_text("not a database " * 100)
    for path in (tmp_path / ".env", serve.data_dir, serve.data_dir / DATABASE_NAME):
        path.chmod(0o755)
    found = failures(serve.run("doctor"))
    for mend in ("did you mean REGISTA_TELEGRAM_TOKEN", "chmod 600 .env", "restore a backup", "FAIL telegram"):
        assert mend in found
    assert "not-the-right" not in found


def test_doctor_explains_privacy_mode(tmp_path):
    with BotApi(privacy=True) as api:
        report = run_regista(tmp_path, "doctor", telegram_token=api.token, telegram_api_url=api.url)
    assert "/setprivacy" in report.stdout
