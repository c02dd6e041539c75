import os
import pty
import re
import select
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.support.serve import PATIENCE_SECONDS, REGISTA, clean_environment, run_regista, wait_until

UP, TAB, CTRL_C, CTRL_D = "\x1b[A", "\t", "\x03", "\x04"


def chat(home, *lines):
    run = run_regista(home, "chat", "--name", "Ada", stdin="\n".join(lines))
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout


@contextmanager
def terminal(home):
    """Yields a function that types keys and waits for a text to be printed. The session must end by itself."""
    ours, theirs = pty.openpty()
    environment = clean_environment(home) | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    command = [REGISTA, "chat", "--name", "Ada"]
    process = subprocess.Popen(command, cwd=home, env=environment, stdin=theirs, stdout=theirs, stderr=theirs)

    def press(keys, expected=""):
        os.write(ours, keys.encode())
        screen = bytearray()

        def shown():
            while select.select([ours], [], [], 0)[0]:
                screen.extend(os.read(ours, 4096))
            return re.search(expected, screen.decode(errors="replace"), re.DOTALL)

        wait_until(shown, lambda: f"{expected!r} in {screen!r}")

    try:
        press("", "/esci.*Ada>")
        yield press
        assert process.wait(PATIENCE_SECONDS) == 0
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


def test_without_a_terminal_it_prints_plain_replies_and_nothing_else(tmp_path):
    shown = chat(tmp_path, "\ufefftiro Scassinare 9 al buio -5\r", "", "/esci", "tiro Nuotare 12")
    assert shown.startswith("🎲 Ada · Scassinare 9")
    assert "Nuotare" not in shown
    assert "\x1b" not in shown


def test_the_table_is_still_there_next_time(tmp_path):
    chat(tmp_path, "scheda Mirtilla: Scassinare 14")
    assert "Scassinare 14" in chat(tmp_path, "tiro Scassinare")


def test_a_button_is_shown_as_what_to_type_and_works_when_typed(tmp_path):
    button = re.search(r"↳ .*: (/perch\S+.*)", chat(tmp_path, "tiro Scassinare 9 al buio -5"))[1]
    assert chat(tmp_path, "tiro Scassinare 9 al buio -5", button).count("al buio") >= 2


def test_each_player_has_their_own_sheet_and_secrets_are_marked(tmp_path):
    chat(tmp_path, "sono il GM", "/giocatore Bruno", "scheda Orso: Percezione 13")
    assert "Percezione 13" in chat(tmp_path, "/player BRUNO", "tiro Percezione")
    secret = chat(tmp_path, "/giocatore Bruno", "/giocatore", "tiro segreto Percezione per Orso")
    assert re.search(r"🔒 In privato, per Ada\n.*Percezione 13", secret)
    assert chat(tmp_path, "/privato", "3d6", "/privato", "3d6").count("🔒 In privato, per Ada") == 1


def test_a_file_is_saved_and_named_and_can_be_imported_by_path(tmp_path):
    shown = chat(tmp_path, "scheda Mirtilla: Scassinare 14", "/esporta", "/esporta")
    first, second = map(Path, re.findall(r"📎 .*? (/.*\.json)", shown))
    assert first != second
    for number, typed in enumerate(["la mia.json", "'la mia.json'", r"~/la\ mia.json"]):
        home = tmp_path / str(number)
        home.mkdir()
        (home / "la mia.json").write_bytes(first.read_bytes())
        assert "Scassinare 14" in chat(home, f"/importa {typed}", "tiro Scassinare").rpartition("🎲")[2]


def test_a_missing_file_is_named(tmp_path):
    assert "l'altra.gcs" in chat(tmp_path, "/importa l'altra.gcs")


def test_a_terminal_has_styles_completion_and_a_history_that_lasts(tmp_path):
    (tmp_path / "mirtilla.gcs").touch()
    with terminal(tmp_path) as press:
        press("tiro Scassinare 9\r", r"🎲.*\x1b\[1m.*Ada>")
        press(f"/stor{TAB}", "ico")
        press(CTRL_C, "Ada>")
        press(f"/importa mir{TAB}", r"tilla\.gcs")
        press(CTRL_C, "Ada>")
        press(CTRL_D)
    with terminal(tmp_path) as press:
        press(UP, "Scassinare 9")
        press("\r", "🎲.*Ada>")
        press(CTRL_C)
