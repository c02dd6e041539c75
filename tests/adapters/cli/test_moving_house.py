"""What docs/hosting.md says to keep is enough to carry an encrypted Matrix table to another machine."""

import shutil
from contextlib import closing

from assistant import DATABASE_NAME
from tests.adapters.matrix.player import Player
from tests.adapters.matrix.synapse import Synapse
from tests.support.serve import Serve


def test_the_backup_and_the_keys_are_all_that_is_needed(tmp_path):
    with Synapse(tmp_path / "synapse") as synapse, closing(Player(synapse.register("ada"), "Ada")) as ada:
        bot = synapse.register("regista")
        settings = {"matrix_homeserver": bot.homeserver, "matrix_user": bot.user_id}
        # With no password, only the kept session can let it in.
        new = Serve(tmp_path / "new", **settings)
        new.data_dir.mkdir()
        with Serve(tmp_path / "old", matrix_password=bot.password, **settings) as old:
            room = ada.create_room(bot.user_id, encrypted=True)
            ada.wait_for_member(room, bot.user_id)
            ada.ask(room, "scheda Mirtilla: Scassinare 14")
            backup = old.run("backup", new.data_dir / DATABASE_NAME)
            assert str(old.data_dir / "matrix") in backup.stdout
            assert old.stop() == 0
        shutil.copytree(old.data_dir / "matrix", new.data_dir / "matrix")
        report = new.run("doctor")
        assert report.returncode == 0, report.stdout
        with new:
            assert "Scassinare 14" in ada.ask(room, "tiro Scassinare")["content"]["body"]
        for secret in (bot.password, "syt_"):
            assert secret not in old.log + new.log + report.stdout
