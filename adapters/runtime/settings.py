"""The operator's settings: the environment wins over `.env`, which wins over the TOML file."""

import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from dotenv import dotenv_values
from platformdirs import user_config_path, user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, HttpUrl, ValidationError, model_validator
from pydantic_settings import BaseSettings, NoDecode, PydanticBaseSettingsSource, SettingsConfigDict

from adapters.network import SetupError

APP = "aiuto-regista"
PREFIX = "REGISTA_"
CONFIG_VARIABLE = "REGISTA_CONFIG"
ENV_FILE = Path(".env")
TOML_NAME = "regista.toml"
FILE_ENCODING = "utf-8-sig"


def _url(typed: str) -> str:
    try:
        HttpUrl(typed)
    except ValidationError:
        raise ValueError("must be a URL that starts with https:// or http://") from None
    return typed.rstrip("/")


def _matrix_user(typed: str) -> str:
    if not re.fullmatch(r"@[^\s:]+:\S+", typed):
        raise ValueError("must be a full user id, such as @regista:example.org")
    return typed


def _items(typed: object) -> object:
    return re.findall(r"""[^\s,;"']+""", typed.strip().strip("[]")) if isinstance(typed, str) else typed


Url = Annotated[str, AfterValidator(_url)]
Trimmed = BeforeValidator(lambda typed: typed.strip() if isinstance(typed, str) else typed)
UpperCase = BeforeValidator(lambda typed: str(typed).strip().upper())


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_ignore_empty=True,
        extra="ignore",
        coerce_numbers_to_str=True,
        hide_input_in_errors=True,
    )

    data_dir: Annotated[Path, AfterValidator(Path.expanduser)] = Field(default_factory=lambda: user_data_path(APP))
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], UpperCase] = "INFO"
    telegram_token: Annotated[str | None, Trimmed] = Field(default=None, repr=False)
    telegram_api_url: Annotated[Url, Trimmed] = "https://api.telegram.org"
    matrix_homeserver: Annotated[Url | None, Trimmed] = None
    matrix_user: Annotated[Annotated[str, AfterValidator(_matrix_user)] | None, Trimmed] = None
    matrix_password: str | None = Field(default=None, repr=False)
    matrix_token: Annotated[str | None, Trimmed] = Field(default=None, repr=False)
    matrix_inviters: Annotated[tuple[str, ...], NoDecode, BeforeValidator(_items)] = ()

    @property
    def secrets(self) -> list[str]:
        return [secret for secret in (self.telegram_token, self.matrix_password, self.matrix_token) if secret]

    @model_validator(mode="after")
    def _matrix_is_whole(self) -> Self:
        needed = {
            "REGISTA_MATRIX_HOMESERVER": self.matrix_homeserver,
            "REGISTA_MATRIX_USER": self.matrix_user,
        }
        missing = [name for name, value in needed.items() if not value]
        if missing and (len(missing) < len(needed) or self.matrix_password or self.matrix_token):
            raise ValueError(f"Matrix is only partly configured: set {' and '.join(missing)}")
        return self

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings  # The files' values arrive as arguments.


VARIABLES = {CONFIG_VARIABLE, *(PREFIX + field.upper() for field in Settings.model_fields)}


def load_settings(config: Path | None = None) -> Settings:
    toml = find_toml(config)
    written = {name.removeprefix(PREFIX).lower(): value for name, value in _read_dotenv().items() if value}
    arguments: dict[str, Any] = (_read_toml(toml) if toml else {}) | written
    try:
        return Settings(**{name: value for name, value in arguments.items() if name in Settings.model_fields})
    except ValidationError as error:
        problems = (
            [*(PREFIX + str(field).upper() for field in found["loc"][:1]), found["msg"].removeprefix("Value error, ")]
            for found in error.errors()
        )
        raise SetupError("; ".join(": ".join(problem) for problem in problems)) from None


def find_dotenv() -> Path | None:
    return _first_file(ENV_FILE)


def find_toml(config: Path | None) -> Path | None:
    if chosen := config or os.environ.get(CONFIG_VARIABLE):
        return Path(chosen).expanduser()
    return _first_file(Path(TOML_NAME), user_config_path(APP) / TOML_NAME)


def unknown_variables() -> list[str]:
    """Names that look like settings and are not: most likely typos."""
    names = {name.upper() for name in (*os.environ, *_read_dotenv())}
    return sorted(name for name in names - VARIABLES if name.startswith(PREFIX))


def _first_file(*paths: Path) -> Path | None:
    # Under `sudo -u` the current folder is often closed to us, and Path.is_file would raise.
    return next(filter(os.path.isfile, paths), None)


def _read_dotenv() -> dict[str, str | None]:
    """Values are literal: a password may hold "${"."""
    try:
        values = dotenv_values(ENV_FILE, interpolate=False, encoding=FILE_ENCODING) if find_dotenv() else {}
    except UnicodeError:
        raise SetupError(f"{ENV_FILE} is not UTF-8 text: save it as UTF-8") from None
    return {name.upper(): value for name, value in values.items() if name.upper().startswith(PREFIX)}


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        values = dict(_flattened(tomllib.loads(path.read_text(FILE_ENCODING))))
    except (OSError, UnicodeError, tomllib.TOMLDecodeError) as error:
        raise SetupError(f"Cannot read the settings in {path}: {error}") from None
    if unknown := values.keys() - Settings.model_fields.keys():
        known = ", ".join(Settings.model_fields)
        raise SetupError(f"{path} has no setting called {', '.join(sorted(unknown))}. The settings are: {known}")
    return {name: value for name, value in values.items() if value != ""}


def _flattened(table: dict[str, Any], section: str = "") -> Iterator[tuple[str, Any]]:
    """`telegram_token`, `REGISTA_TELEGRAM_TOKEN` and `token` under `[telegram]` are one setting."""
    for key, value in table.items():
        name = section + key.lower().replace("-", "_")
        if isinstance(value, dict):
            yield from _flattened(value, f"{name}_")
        else:
            yield name.removeprefix(PREFIX.lower()), value
