"""Who can read what on Matrix: people who leave, and a room that the GM prepares alone."""

import pytest

from tests.adapters.matrix.player import body

WARNING = "non invitare nessuno"


@pytest.mark.parametrize("way", ["ban", "kick"])
def test_someone_who_is_removed_loses_the_table_and_keeps_the_character(bot, ada, bruno, way):
    room, direct = bot.room_with(ada, bruno), bot.direct_room(bruno)
    bruno.ask(room, "!gm io")
    bruno.ask(room, "!scheda Grog: FO 14")
    assert "Grog" in body(bruno.ask(direct, "!scheda"))
    ada.api("POST", f"/rooms/{room}/{way}", {"user_id": bruno.user_id})
    ada.wait_for_text(room, "ha lasciato", bot.user_id)
    ada.ask(room, "1d1000 segugio")
    assert "segugio" not in body(bruno.ask(direct, "!storico"))
    bruno.ask(direct, "elimina la scheda di Grog")
    assert "FO 14" in body(ada.ask(room, "!scheda Grog"))


def test_a_room_prepared_alone_warns_before_a_secret_and_keeps_its_table(bot, ada, bruno):
    room = bot.room_with(ada, name="")
    ada.ask(room, "!condizione nebbia -3")
    assert not any(WARNING in body(event) for event in ada.messages(room))
    secret = ada.ask(room, "!png Vexmor: FO 17")
    assert WARNING in body(ada.messages(room)[ada.messages(room).index(secret) - 1])
    ada.ask(room, "!segreto Percezione 12")
    assert sum(WARNING in body(event) for event in ada.messages(room)) == 1

    ada.invite(room, bruno.user_id)
    bruno.join(room)
    assert "→ 9" in body(bruno.ask(room, "tiro Furtività 12 nella nebbia"))
    assert "Ada" in body(bruno.ask(room, "!gm"))
    assert "Vexmor" not in body(bruno.ask(room, "!schede")) + body(bruno.ask(room, "!storico"))
    assert "Vexmor" in body(ada.ask(bot.direct_room(ada), "!schede"))
