"""`regista backup` and `regista restore` carry an encrypted Matrix table to another machine, or back in time."""

import shutil
from contextlib import closing

import pytest

from tests.adapters.matrix.player import Player, body
from tests.adapters.matrix.synapse import Synapse
from tests.support.serve import Serve, wait_until


@pytest.fixture(scope="module")
def synapse(tmp_path_factory):
    with Synapse(tmp_path_factory.mktemp("synapse")) as server:
        yield server


class House:
    """A bot that has run once, with an encrypted room, a sheet and a backup."""

    def __init__(self, synapse, ada, folder):
        self.ada, self.account, self.folder = ada, synapse.register("regista"), folder
        self.backup = folder / "backup.sqlite3"
        with self.machine("old") as old:
            self.room = ada.create_room(self.account.user_id, encrypted=True)
            ada.wait_for_member(self.room, self.account.user_id)
            ada.ask(self.room, "scheda Mirtilla: Scassinare 14")
            assert old.run("backup", self.backup).returncode == 0
            assert old.stop() == 0
        self.keys = shutil.copytree(old.data_dir / "matrix", folder / "keys")

    def machine(self, name, **settings):
        account = self.account
        login = {"matrix_homeserver": account.homeserver, "matrix_user": account.user_id}
        return Serve(self.folder / name, **login | {"matrix_password": account.password} | settings)

    def published(self):
        keys = self.ada.api("POST", "/keys/query", {"device_keys": {self.account.user_id: []}})
        return {kind: keys[kind][self.account.user_id] for kind in ("device_keys", "master_keys")}

    def roll(self):
        """As an app does, with a new room key once the bot's devices have changed."""
        devices = self.published()["device_keys"].keys()

        def are_known():
            self.ada.sync()
            return {
                each.id for each in self.ada.client.device_store.active_user_devices(self.account.user_id)
            } == devices

        wait_until(are_known, "the player to learn the bot's devices")
        self.ada.client.invalidate_outbound_session(self.room)
        answer = self.ada.ask(self.room, "tiro Scassinare")
        assert answer["encrypted"]
        return body(answer)


@pytest.fixture
def house(synapse, tmp_path):
    with closing(Player(synapse.register("ada"), "Ada")) as ada:
        yield House(synapse, ada, tmp_path)


def test_a_backup_is_all_that_a_new_machine_needs(house):
    before, new = house.published(), house.machine("new")
    assert new.run("restore", house.backup).returncode == 0
    with new:
        assert "Scassinare 14" in house.roll()
        assert "is cross-signed" in new.run("doctor").stdout
    after = house.published()
    assert after["master_keys"] == before["master_keys"]
    assert (len(after["device_keys"]), after["device_keys"].keys() & before["device_keys"].keys()) == (1, set())


def test_with_the_latest_keys_it_stays_the_same_device_and_needs_no_password(house):
    before, new = house.published(), house.machine("new", matrix_password=None)
    assert new.run("restore", house.backup, "--matrix", house.keys).returncode == 0
    report = new.run("doctor")
    assert report.returncode == 0, report.stdout
    with new:
        assert "Scassinare 14" in house.roll()
    assert house.published() == before
    assert "syt_" not in new.log + report.stdout


def test_an_older_copy_of_the_keys_is_noticed_and_replaced(house):
    with house.machine("old") as old:
        house.roll()
    shutil.rmtree(old.data_dir / "matrix")
    shutil.copytree(house.keys, old.data_dir / "matrix")
    assert "older copy" in old.run("doctor").stdout
    without_password = house.machine("old", matrix_password=None).run("serve")
    assert (without_password.returncode, "REGISTA_MATRIX_PASSWORD" in without_password.stderr) == (1, True)
    with old:
        assert "Scassinare 14" in house.roll()
        assert old.run("doctor").returncode == 0
