"""The commands, flags and settings of the first release, through the entry point that pyproject.toml names."""

import gc
import io
import os
import pkgutil
import re
import sys
import tomllib
from pathlib import Path

import pytest

from assistant import Assistant

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
FLAGS = {
    "": {"--version"},
    "say": {"--lang", "--dice", "--json"},
    "chat": {"--data", "--name", "--config"},
    "pipe": {"--data"},
    "serve": {"--config"},
    "doctor": {"--config"},
    "backup": {"--config"},
}
# `backup` reads all of them and connects to nothing.
SETTINGS = {
    "data_dir": "data",
    "log_level": "warning",
    "telegram_token": "1:a",
    "telegram_api_url": "http://127.0.0.1:8081",
    "matrix_homeserver": "http://127.0.0.1:8008",
    "matrix_user": "@regista:example.org",
    "matrix_password": "word",
    "matrix_token": "token",
    "matrix_inviters": "example.org",
}


@pytest.fixture
def regista(tmp_path, monkeypatch, capsys):
    for name in [name for name in os.environ if name.startswith(("REGISTA_", "XDG_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)

    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "argv", ["regista", *arguments])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8"))
        try:
            status = pkgutil.resolve_name(PROJECT["scripts"]["regista"])()
        except SystemExit as stop:
            status = stop.code
        return status, "".join(capsys.readouterr())

    # The command sets these for its whole process.
    mask = os.umask(0o077)
    yield run
    os.umask(mask)
    gc.unfreeze()
    gc.enable()


@pytest.mark.parametrize("command", FLAGS)
def test_commands_and_flags(regista, command):
    status, usage = regista(*command.split(), "--help")
    assert status == 0
    assert FLAGS[command] <= set(re.findall(r"--[\w-]+", usage))


def test_say_takes_its_text_and_flags(regista):
    status, line = regista("say", "/roll Lockpicking 9", "--lang", "it", "--dice", "2,5,5", "--json")
    assert status == 0
    assert '"lang":"it"' in line and '"total":12' in line


@pytest.mark.parametrize("source", ["regista.toml", "--config", "REGISTA_CONFIG", ".env", "environment"])
def test_settings_from_each_source(regista, monkeypatch, source):
    Assistant(Path("data")).close()
    toml = "\n".join(f'{name} = "{value}"' for name, value in SETTINGS.items())
    variables = {f"REGISTA_{name.upper()}": value for name, value in SETTINGS.items()}
    if source == ".env":
        Path(".env").write_text("\n".join(f"{name}={value}" for name, value in variables.items()))
    elif source == "environment":
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
    else:
        Path(source if source == "regista.toml" else "chosen.toml").write_text(toml)
    if source == "REGISTA_CONFIG":
        monkeypatch.setenv(source, "chosen.toml")
    status, printed = regista("backup", "copy.sqlite3", *([source, "chosen.toml"] if source == "--config" else []))
    assert status == 0, printed
    assert Path("copy.sqlite3").is_file()


def test_an_unknown_setting_is_refused(regista):
    """So the test above fails if a setting is renamed."""
    Path("regista.toml").write_text('renamed = "x"')
    status, printed = regista("backup")
    assert (status, "renamed" in printed) == (1, True)


@pytest.mark.parametrize("names", ["player private import quit", "giocatore privato importa esci"])
def test_the_commands_of_the_console(regista, names):
    player, private, importing, leave = names.split()
    sheets = Path(__file__).with_name("sheets_1.json")
    lines = [f"/{player} Bea", "/roll 1d1+40", f'/{importing} "{sheets}"', f"/{private}", "/roll 1d1+50", f"/{leave}"]
    status, printed = regista("chat", "--data", "table", "--name", "Ada", typed="\n".join([*lines, "/roll 1d1+60"]))
    assert status == 0
    assert re.search(r"Bea.*41.*Ulric.*🔒.*51", printed, re.DOTALL), printed
    assert "61" not in printed
