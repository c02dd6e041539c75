"""A real Synapse, as a subprocess that listens on loopback and contacts nothing.

with Synapse(folder) as synapse:
    bot = synapse.register("regista")
"""

import itertools
import json
import secrets
import socket
import subprocess
import sys
from typing import NamedTuple

import httpx

from tests.support.serve import wait_until

SERVER_NAME = "regista.test"
UNLIMITED = {"per_second": 10_000, "burst_count": 10_000}


class Account(NamedTuple):
    homeserver: str
    user_id: str
    password: str


class Synapse:
    def __init__(self, folder, **settings):
        """`settings` replace those of homeserver.yaml."""
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._numbers = itertools.count(1)
        self._process = None
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}"
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=60)
        (folder / "signing.key").write_text(f"ed25519 a_test {secrets.token_hex(22)[:42]}A\n")
        (folder / "log.yaml").write_text(json.dumps({"version": 1, "root": {"level": "ERROR"}}))
        (folder / "homeserver.yaml").write_text(json.dumps(_settings(folder, port) | settings))

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self.http.close()

    def start(self):
        """After `stop`, it comes back on the same port with the same data."""
        command = [sys.executable, "-m", "synapse.app.homeserver", "-c", "homeserver.yaml"]
        with (self._folder / "synapse.log").open("ab") as log:
            self._process = subprocess.Popen(command, cwd=self._folder, stdout=log, stderr=log)
        wait_until(self._is_up, "Synapse to start")

    def stop(self):
        self._process.terminate()
        self._process.wait()

    def register(self, name):
        """A new account with no device. Its id is numbered, so that tests can share a server."""
        password = f"pw-{secrets.token_hex(8)}"
        request = {
            "username": f"{name.lower()}{next(self._numbers)}",
            "password": password,
            "auth": {"type": "m.login.dummy"},
            "inhibit_login": True,
        }
        answer = self.http.post("/_matrix/client/v3/register", json=request).raise_for_status().json()
        return Account(self.url, answer["user_id"], password)

    def new_token(self, account):
        """Logs in as a new device."""
        identifier = {"type": "m.id.user", "user": account.user_id}
        request = {"type": "m.login.password", "identifier": identifier, "password": account.password}
        return self.http.post("/_matrix/client/v3/login", json=request).raise_for_status().json()["access_token"]

    def _is_up(self):
        assert self._process.poll() is None, (self._folder / "synapse.log").read_text()
        try:
            return self.http.get("/_matrix/client/versions").is_success
        except httpx.TransportError:
            return False


def _settings(folder, port):
    listener = {"port": port, "bind_addresses": ["127.0.0.1"], "type": "http", "resources": [{"names": ["client"]}]}
    return {
        "server_name": SERVER_NAME,
        "listeners": [listener],
        "database": {"name": "sqlite3", "args": {"database": str(folder / "homeserver.db")}},
        "media_store_path": str(folder / "media"),
        "signing_key_path": str(folder / "signing.key"),
        "log_config": str(folder / "log.yaml"),
        "macaroon_secret_key": secrets.token_hex(),
        "report_stats": False,
        "trusted_key_servers": [],
        "federation_domain_whitelist": [],
        "presence": {"enabled": False},
        "enable_registration": True,
        "enable_registration_without_verification": True,
        "bcrypt_rounds": 4,
        "rc_message": UNLIMITED,
        "rc_registration": UNLIMITED,
        "rc_room_creation": UNLIMITED,
        "rc_joins_per_room": UNLIMITED,
        "rc_login": dict.fromkeys(["address", "account", "failed_attempts"], UNLIMITED),
        "rc_joins": dict.fromkeys(["local", "remote"], UNLIMITED),
        "rc_invites": dict.fromkeys(["per_room", "per_user", "per_issuer"], UNLIMITED),
    }
