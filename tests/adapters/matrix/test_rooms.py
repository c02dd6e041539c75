"""Invitations, history, admins, upgrades and removal, through the real `regista serve`."""

import pytest

from tests.adapters.matrix.bot import Bot
from tests.adapters.matrix.player import body
from tests.support.serve import wait_until

SHEET = "scheda Mirtilla: FO 11, DE 13, Scassinare 14"


def may_link(player, room):
    """Only an admin or the GM is given a code."""
    return "in privato" in body(player.ask(room, "!collega"))


def membership(player, room, user_id):
    return player.api("GET", f"/rooms/{room}/state/m.room.member/{user_id}")["membership"]


def test_what_was_said_before_the_bot_joined_is_not_answered(bot, ada):
    room = ada.create_room()
    before_invitation = ada.say(room, "!tira 3d6")
    slow_join = bot.proxy.fail(f"/join/{room}", "hang")
    ada.invite(room, bot.user_id)
    before_join = ada.say(room, "!tira 3d6")
    slow_join.lift()
    bot.wait_for_greeting(ada, room)
    assert bot.ignores(ada, room, before_invitation, before_join)


def test_a_join_that_hangs_delays_no_other_room(bot, ada):
    room, slow_room = bot.room_with(ada), ada.create_room()
    slow_join = bot.proxy.fail(f"/join/{slow_room}", "hang")
    ada.invite(slow_room, bot.user_id)
    wait_until(lambda: slow_join.hits)
    assert "2d6" in body(ada.ask(room, "2d6"))
    assert len(slow_join.hits) == 1


def test_only_listed_people_may_invite_but_their_players_may_write_in_private(synapse, tmp_path, ada, bruno):
    with Bot(tmp_path, synapse, matrix_inviters=f"{ada.user_id.upper()}, other.test") as bot:
        for options in ({}, {"is_direct": True}):
            refused = bruno.create_room(bot.user_id, **options)
            wait_until(lambda room=refused: membership(bruno, room, bot.user_id) == "leave")
        room = bot.room_with(ada, bruno)
        assert bot.proxy.count("/join/") == 1, "the inviter's own member event is no invitation"
        assert "2d6" in body(bruno.ask(room, "2d6"))
        assert "2d8" in body(bruno.ask(bot.direct_room(bruno), "2d8"))


@pytest.mark.parametrize("version", ["10", "12"])
def test_admins_are_the_creator_and_whoever_has_the_power_now(bot, ada, bruno, version):
    room = bot.room_with(ada, bruno, room_version=version)
    path = f"/rooms/{room}/state/m.room.power_levels"
    levels = ada.api("GET", path)
    assert (ada.user_id in levels["users"]) == (version == "10")
    assert (may_link(ada, room), may_link(bruno, room)) == (True, False)
    ada.api("PUT", path, levels | {"users": levels["users"] | {bruno.user_id: 50}})
    assert may_link(bruno, room)
    ada.api("PUT", path, levels)
    assert not may_link(bruno, room)


def test_an_additional_creator_is_an_admin(bot, ada, bruno):
    room = bot.room_with(ada, bruno, room_version="12", creation_content={"additional_creators": [bruno.user_id]})
    assert may_link(bruno, room)


def test_an_encrypted_message_shaped_like_room_state_changes_nothing(bot, ada, bruno):
    room = bot.room_with(ada, bruno, encrypted=True)
    assert not may_link(bruno, room)
    shaped = {"type": "m.room.power_levels", "state_key": "", "content": {"users": {bruno.user_id: 100}}}
    bruno.api("PUT", f"/rooms/{room}/send/m.room.encrypted/1", bruno.client.olm.group_encrypt(room, shaped))
    assert not may_link(bruno, room)


def test_the_table_follows_an_upgrade_but_not_a_false_claim_of_one(bot, ada):
    old = bot.room_with(ada)
    ada.ask(old, SHEET)
    pretender = bot.room_with(ada, creation_content={"predecessor": {"room_id": old}})
    assert "14" not in body(ada.ask(pretender, "tiro Scassinare")).splitlines()[0]

    new = ada.api("POST", f"/rooms/{old}/upgrade", {"new_version": "12"})["replacement_room"]
    ada.invite(new, bot.user_id)
    ada.wait_for_member(new, bot.user_id)
    assert "Scassinare 14" in body(ada.ask(new, "tiro Scassinare"))


def test_removal_ends_the_retries_and_the_table_is_still_there_on_return(bot, ada):
    room = bot.room_with(ada, encrypted=True)
    ada.ask(room, SHEET)
    outage = bot.proxy.fail(f"/rooms/{room}/send", 502)
    unanswered = ada.say(room, "3d6")
    wait_until(lambda: outage.hits)
    ada.run(ada.client.room_kick(room, bot.user_id))
    bot.wait_for_log(f"{room}: cannot deliver")
    outage.lift()

    ada.sync()
    ada.invite(room, bot.user_id)
    ada.wait_for_member(room, bot.user_id)
    assert "Scassinare 14" in body(ada.ask(room, "tiro Scassinare"))
    assert not ada.answers(room, unanswered)
