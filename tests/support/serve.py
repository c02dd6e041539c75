"""Runs the installed `regista` command, cut off from the settings of whoever runs the tests."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

REGISTA = Path(sys.executable).with_name("regista")
PATIENCE_SECONDS = 90
NETWORK_SETTINGS = {"telegram": "telegram_token", "matrix": "matrix_homeserver"}


def wait_until(condition, what="the condition"):
    """Returns the first true value of `condition()`. `what` may be a function, called only on failure."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what() if callable(what) else what}"
        time.sleep(0.02)
    return value


def clean_environment(home, **settings):
    """`telegram_token="x"` becomes REGISTA_TELEGRAM_TOKEN=x; None leaves a setting out."""
    settings = {name: value for name, value in settings.items() if value is not None}
    assert "telegram_token" not in settings or "telegram_api_url" in settings, "tests never call Telegram itself"
    variables = {f"REGISTA_{name.upper()}": str(value) for name, value in settings.items()}
    return {"PATH": os.environ["PATH"], "HOME": str(home), **variables}


def run_regista(home, *arguments, stdin="", variables=None, **settings):
    """Runs a command to its end in the folder `home`."""
    return subprocess.run(
        [REGISTA, *arguments],
        input=stdin,
        cwd=home,
        env=clean_environment(home, **settings) | (variables or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE_SECONDS,
    )


class Serve:
    """`regista serve` in the folder `home`. It can be started again, on the same data, after `stop` or `kill`."""

    def __init__(self, home, **settings):
        self.home = Path(home)
        self.home.mkdir(parents=True, exist_ok=True)
        self.settings = {"data_dir": self.home / "data", "log_level": "debug", **settings}
        self.data_dir = Path(self.settings["data_dir"])
        self.variables = {}
        self.process = None
        self._log_file = self.home / "serve.log"
        self._run_starts_at = 0

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
        print(self.log)  # pytest shows it when the test fails.

    @property
    def log(self):
        """All that every run has printed."""
        return self._log_file.read_text(encoding="utf-8", errors="replace") if self._log_file.exists() else ""

    def start(self, *, wait=True):
        """With `wait`, returns once every configured network has connected."""
        self._run_starts_at = len(self.log)
        with self._log_file.open("ab") as log:
            self.process = subprocess.Popen(
                [REGISTA, "serve"],
                cwd=self.home,
                env=clean_environment(self.home, **self.settings) | self.variables,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            for network, setting in NETWORK_SETTINGS.items():
                if wait and self.settings.get(setting):
                    self.wait_for_log(f"{network}: connected")
        except BaseException:
            self.kill()
            raise
        return self

    def wait_for_log(self, text):
        """Waits until the present run has printed `text`."""

        def printed():
            ended = self.process.poll() is not None
            found = text in self.log[self._run_starts_at :]
            assert found or not ended, f"serve ended before printing {text!r}:\n{self.log}"
            return found

        wait_until(printed, lambda: f"{text!r} in:\n{self.log}")

    def wait(self):
        """Returns the exit status."""
        return self.process.wait(PATIENCE_SECONDS)

    def stop(self, signal_number=signal.SIGTERM):
        """Returns the exit status."""
        self.process.send_signal(signal_number)
        return self.wait()

    def kill(self):
        if self.process:
            self.stop(signal.SIGKILL)

    def run(self, *arguments):
        """Another command, such as `doctor`, with the same settings."""
        return run_regista(self.home, *arguments, variables=self.variables, **self.settings)
