"""Answers of servers that cannot be run here, as the proxy gives them in a real Synapse's place."""

from tests.adapters.matrix.bot import Bot
from tests.adapters.matrix.player import body
from tests.support.clock import with_a_fast_clock
from tests.support.serve import wait_until

APPROVAL = "https://account.regista.test/account/?action=org.matrix.cross_signing_reset"


def test_a_join_that_is_refused_at_first_is_tried_again(bot, ada):
    refusal = bot.proxy.fail("/join/", 403, times=2, errcode="M_FORBIDDEN")
    assert "Scassinare" in body(ada.ask(bot.room_with(ada), "tiro Scassinare 9"))
    assert len(refusal.hits) == 2


def test_an_invitation_that_fails_makes_one_room_and_the_group_is_told_once(bot, ada):
    room, made = bot.room_with(ada), bot.proxy.count("/createRoom")
    ada.ask(room, "!gm io")
    outage = bot.proxy.fail(f"m.room.member/{ada.user_id}", 502)
    ada.ask(room, "!segreto Percezione 12")
    wait_until(lambda: len(outage.hits) > 2)
    outage.lift()
    private = ada.wait_for_invite()
    ada.join(private)
    assert ada.wait_for_text(private, "Percezione 12", bot.user_id)["encrypted"]
    assert bot.proxy.count("/createRoom") == made + 1
    assert sum("Continuo a provare" in body(event) for event in ada.messages(room)) == 1


def test_new_cross_signing_keys_wait_for_approval_at_the_url_that_is_shown(own_bot, synapse, tmp_path, ada):
    own_bot.api("POST", "/logout")
    own_bot.kill()
    again = Bot(tmp_path / "again", synapse, own_bot.account)
    stages = {"m.oauth": {"url": APPROVAL}, "org.matrix.cross_signing_reset": {"url": APPROVAL}}
    unapproved = again.proxy.fail("/keys/device_signing/upload", 401, session="dummy", params=stages)
    again.proxy.fail("/v1/auth_metadata", 200, account_management_uri=APPROVAL.partition("?")[0])
    with again:
        assert APPROVAL in again.log
        assert APPROVAL in again.run("doctor").stdout
        assert "Scassinare" in body(ada.ask(again.room_with(ada), "tiro Scassinare 9"))
        unapproved.lift()
        again.wait_for_log("approved")
        assert again.run("doctor").returncode == 0


def test_a_quiet_room_that_the_sync_leaves_out_is_still_written_to(own_bot, ada):
    room = own_bot.room_with(ada, encrypted=True)
    outage = own_bot.proxy.fail(f"/rooms/{room}/send", 502)
    request = ada.say(room, "tiro Scassinare 9")
    wait_until(lambda: len(outage.hits) > 1)
    own_bot.kill()
    outage.lift()
    token = own_bot.api("GET", "/sync?timeout=0")["next_batch"]
    counted = own_bot.proxy.count("/keys/upload")
    own_bot.proxy.fail("full_state=true", 200, times=1, next_batch=token)
    own_bot.start()
    assert "Scassinare" in body(ada.answer_to(room, request))
    assert own_bot.proxy.count("/keys/upload") > counted, "with no count of one-time keys, it looks after them"


def test_a_fast_clock_makes_no_message_stale_and_doctor_tells(synapse, tmp_path, ada):
    with with_a_fast_clock(Bot(tmp_path, synapse), minutes=31) as bot:
        assert "Scassinare" in body(ada.ask(bot.room_with(ada), "tiro Scassinare 9"))
        assert "31 min ahead" in bot.run("doctor").stdout
