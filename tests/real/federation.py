"""Two real Synapses that federate with each other on loopback, and with nothing else."""

import json
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.adapters.matrix.synapse import Synapse

LOOPBACK = "127.0.0.1"
QUICK_RETRIES = {
    "destination_min_retry_interval": "1s",
    "destination_max_retry_interval": "1s",
    "max_short_retry_delay": 100,
    "max_long_retry_delay": "1s",
}


class FederatedSynapse(Synapse):
    def __init__(self, folder, port, ports, retries):
        super().__init__(
            folder,
            server_name=f"localhost:{port}",  # A literal address is blocked in spite of the whitelist.
            tls_certificate_path=str(folder / "tls.crt"),
            tls_private_key_path=str(folder / "tls.key"),
            federation_verify_certificates=False,
            federation_domain_whitelist=[f"localhost:{each}" for each in ports],
            ip_range_whitelist=[LOOPBACK],
            no_proxy_hosts=["localhost"],
            federation=retries,
            rc_federation={"sleep_limit": 10_000, "reject_limit": 10_000},
            modules=[{"module": "slow_invitations.SlowInvitations"}],
        )
        shutil.copy(Path(__file__).with_name("slow_invitations.py"), folder)
        _self_signed_certificate(folder)
        # Not one of the settings above, which would replace the listener for clients.
        settings = json.loads((folder / "homeserver.yaml").read_text())
        (listener,) = settings["listeners"]
        settings["listeners"].append(listener | {"port": port, "tls": True, "resources": [{"names": ["federation"]}]})
        (folder / "homeserver.yaml").write_text(json.dumps(settings))

    @contextmanager
    def down(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def slow_to_store_invitations(self, seconds):
        (self._folder / "slow").write_text(str(seconds))
        try:
            yield
        finally:
            (self._folder / "slow").unlink()

    def refused_joins(self, room):
        """The HTTP status of each."""
        kept = self._folder / "refused_joins"
        refusals = map(str.split, kept.read_text().splitlines()) if kept.exists() else []
        return [int(status) for room_id, status in refusals if room_id == room]


@contextmanager
def federated_pair(folder, retries=QUICK_RETRIES):
    with ExitStack() as running:
        with socket.create_server((LOOPBACK, 0)) as first, socket.create_server((LOOPBACK, 0)) as second:
            ports = [first.getsockname()[1], second.getsockname()[1]]
            servers = [FederatedSynapse(folder / str(port), port, ports, retries) for port in ports]
        yield [running.enter_context(server) for server in servers]


def _self_signed_certificate(folder):
    command = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=localhost -keyout tls.key -out tls.crt"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
