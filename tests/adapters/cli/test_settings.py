import os
from pathlib import Path

import pytest

from adapters.network import SetupError
from adapters.runtime.settings import load_settings, unknown_variables

NOBODY = 65534
MATRIX = "REGISTA_MATRIX_HOMESERVER=http://127.0.0.1:8008/\nREGISTA_MATRIX_USER=@bot:example.org\n"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith(("REGISTA_", "XDG_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)


def write(name, text, encoding="utf-8"):
    Path(name).write_text(text, encoding=encoding)


def test_defaults(tmp_path):
    settings = load_settings()
    assert settings.data_dir.is_relative_to(tmp_path)
    assert (settings.log_level, settings.telegram_token, settings.matrix_inviters) == ("INFO", None, ())


def test_the_environment_wins_over_dotenv_which_wins_over_toml(monkeypatch):
    write("regista.toml", 'telegram_token = "toml"\nlog_level = "error"\ndata_dir = "~/toml"')
    write(".env", "REGISTA_TELEGRAM_TOKEN=dotenv\nREGISTA_LOG_LEVEL=debug\nOTHER_PROGRAM=1")
    monkeypatch.setenv("REGISTA_TELEGRAM_TOKEN", " environment\n")
    monkeypatch.setenv("REGISTA_DATA_DIR", "")
    settings = load_settings()
    assert (settings.telegram_token, settings.log_level) == ("environment", "DEBUG")
    assert settings.data_dir == Path.home() / "toml"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".env", 'export REGISTA_TELEGRAM_TOKEN = "1:a"\r\n\r\n# a note\r\n'),
        (".env", "REGISTA_TELEGRAM_TOKEN=1:a\r\n"),
        ("regista.toml", 'telegram_token = "1:a"\r\n'),
        ("regista.toml", 'REGISTA_TELEGRAM_TOKEN = "1:a"'),
        ("regista.toml", '[telegram]\ntoken = "1:a"\napi-url = ""'),
    ],
)
def test_files_as_people_save_them(name, text):
    write(name, text, "utf-8-sig")
    assert load_settings().telegram_token == "1:a"


def test_a_toml_file_can_be_named(monkeypatch):
    write("one.toml", 'telegram_token = "one"')
    write("two.toml", 'telegram_token = "two"')
    monkeypatch.setenv("REGISTA_CONFIG", "one.toml")
    assert load_settings().telegram_token == "one"
    assert load_settings(Path("two.toml")).telegram_token == "two"


@pytest.mark.parametrize("typed", ["@ada:a.org, b.org", "@ada:a.org b.org", '["@ada:a.org","b.org"]'])
def test_inviters_are_a_list_however_separated(monkeypatch, typed):
    monkeypatch.setenv("REGISTA_MATRIX_INVITERS", typed)
    assert load_settings().matrix_inviters == ("@ada:a.org", "b.org")


def test_matrix_in_toml():
    write(".env", MATRIX)
    write("regista.toml", '[matrix]\npassword = 20240611\ninviters = ["@ada:a.org"]')
    settings = load_settings()
    assert (settings.matrix_homeserver, settings.matrix_inviters) == ("http://127.0.0.1:8008", ("@ada:a.org",))
    assert settings.secrets == ["20240611"]
    assert "20240611" not in repr(settings)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (".env", "REGISTA_MATRIX_PASSWORD=hunter2", "set REGISTA_MATRIX_HOMESERVER and REGISTA_MATRIX_USER"),
        (".env", "REGISTA_MATRIX_USER=@bot:a.org", "set REGISTA_MATRIX_HOMESERVER"),
        (".env", MATRIX + "REGISTA_MATRIX_USER=hunter2", "REGISTA_MATRIX_USER: must be a full user id"),
        (".env", "REGISTA_TELEGRAM_API_URL=hunter2", "REGISTA_TELEGRAM_API_URL: must be a URL"),
        (".env", "REGISTA_LOG_LEVEL=loud", "REGISTA_LOG_LEVEL"),
        ("regista.toml", "matrix_password = hunter2", "line 1"),
        ("regista.toml", 'telegram_tokn = "hunter2"', "no setting called telegram_tokn"),
        ("regista.toml", 'telegram_token = ["hunter2"]', "REGISTA_TELEGRAM_TOKEN"),
    ],
)
def test_a_bad_setting_is_one_line_that_names_it_and_not_its_value(name, text, cause):
    write(name, text)
    with pytest.raises(SetupError, match=cause) as refusal:
        load_settings()
    assert "hunter2" not in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_unreadable_files_are_named():
    with pytest.raises(SetupError, match=r"missing\.toml"):
        load_settings(Path("missing.toml"))
    write(".env", "REGISTA_TELEGRAM_TOKEN=1:a", "utf-16")
    with pytest.raises(SetupError, match="save it as UTF-8"):
        load_settings()


def test_misspelt_variables_are_found(monkeypatch):
    write(".env", "REGISTA_TELEGRAM_TOKN=1:a\nREGISTA_LOG_LEVEL=info\nOTHER=1")
    monkeypatch.setenv("REGISTA_DATADIR", "x")
    assert unknown_variables() == ["REGISTA_DATADIR", "REGISTA_TELEGRAM_TOKN"]


def test_a_current_folder_that_is_closed_to_us_is_passed_over(tmp_path, monkeypatch):
    monkeypatch.setenv("REGISTA_TELEGRAM_TOKEN", "1:a")
    tmp_path.chmod(0)
    user = os.geteuid()
    os.seteuid(user or NOBODY)  # Nothing is closed to root.
    try:
        assert (load_settings().telegram_token, unknown_variables()) == ("1:a", [])
    finally:
        os.seteuid(user)
        tmp_path.chmod(0o700)
