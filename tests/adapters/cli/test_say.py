import json
import os
import subprocess
import sys

import pytest

from tests.support.serve import REGISTA, clean_environment, run_regista

HEADLINE = "tiro Scassinare 9 al buio -5"


@pytest.mark.parametrize(
    ("arguments", "outcome"),
    [
        ([HEADLINE], "Fallimento di 8"),
        (HEADLINE.split(), "Fallimento di 8"),
        (["roll Lockpicking 9 in the dark -5"], "Failure by 8"),
        ([HEADLINE, "--lang", "en"], "Failure by 8"),
        (["--lang", "IT", "roll Lockpicking 9 in the dark -5"], "Fallimento di 8"),
    ],
)
def test_say_explains_a_roll_and_keeps_nothing(tmp_path, arguments, outcome):
    said = run_regista(tmp_path, "say", *arguments, "--dice", "2,5,5")
    assert (said.returncode, said.stderr) == (0, "")
    assert "2 + 5 + 5 = 12" in said.stdout
    assert outcome in said.stdout
    assert not list(tmp_path.iterdir())


def test_json_is_the_line_of_the_pipe(tmp_path):
    answer = json.loads(run_regista(tmp_path, "say", HEADLINE, "--dice", "2, 5, 5", "--json").stdout)
    assert (answer["intent"], answer["lang"]) == ("success_roll", "it")
    assert answer["facts"].items() >= {"base": 9, "effective": 4, "total": 12, "margin": 8}.items()


@pytest.mark.parametrize(("option", "value", "hint"), [("--dice", "2,x", "2,5,5"), ("--lang", "de", "en, it")])
def test_a_bad_option_says_what_would_do(tmp_path, option, value, hint):
    said = run_regista(tmp_path, "say", "3d6", option, value)
    assert said.returncode != 0
    assert hint in said.stderr
    assert "Traceback" not in said.stderr


def test_output_is_utf8_and_stray_bytes_are_survived_in_any_locale(tmp_path):
    environment = clean_environment(tmp_path) | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    command = [REGISTA, "say", "tiro Furtività 12 ".encode() + b"\xff"]
    said = subprocess.run(command, env=environment, capture_output=True, check=True)
    assert "Furtività" in said.stdout.decode()


def test_a_reader_that_has_left_is_no_error(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    said = subprocess.run(
        [REGISTA, "say", "3d6"], env=clean_environment(tmp_path), stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert (said.returncode, said.stderr) == (0, b"")


def test_say_loads_no_heavy_library(tmp_path):
    command = [sys.executable, "-X", "importtime", REGISTA, "say", HEADLINE]
    report = subprocess.run(command, env=clean_environment(tmp_path), capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in report.stderr.splitlines()}
    assert "assistant" in loaded
    assert not loaded & {"asyncio", "icepool", "nio", "PIL", "prompt_toolkit", "pydantic", "rich", "telegram"}


def test_version_and_help(tmp_path):
    assert run_regista(tmp_path, "--version").stdout.startswith("regista 0.")
    overview = run_regista(tmp_path).stdout
    assert all(command in overview for command in ("say", "chat", "pipe", "serve", "doctor", "backup"))


def test_explain_shows_the_parse_the_candidates_and_the_slots(tmp_path):
    shown = run_regista(tmp_path, "say", "--explain", "leggo la lapide, tiro Occultismo 12").stdout
    assert "occultismo/SKILL" in shown
    assert "[ROLL tiro] [SKILL Occultismo] [NUMBER 12]" in shown
    assert "roll.check" in shown
    assert "'level': 12" in shown
    assert "Occultismo 12 · probabilità 74,1%" in shown
