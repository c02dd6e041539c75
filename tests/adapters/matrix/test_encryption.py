"""Keys that come late, never, or for new devices, through the real `regista serve`."""

import vodozemac
from nio import Api

from tests.adapters.matrix.player import body
from tests.support.serve import wait_until


def is_signed(user, signable, key):
    (name,) = key["keys"]
    content = {field: value for field, value in signable.items() if field not in ("signatures", "unsigned")}
    signature = vodozemac.Ed25519Signature.from_base64(signable["signatures"][user][name])
    public = vodozemac.Ed25519PublicKey.from_base64(key["keys"][name])
    return public.verify_signature(Api.to_canonical_json(content).encode(), signature) is None


def test_the_device_is_signed_by_a_key_that_the_master_key_has_signed(bot, ada):
    keys = ada.api("POST", "/keys/query", {"device_keys": {bot.user_id: []}})
    (device,) = keys["device_keys"][bot.user_id].values()
    self_signing = keys["self_signing_keys"][bot.user_id]
    assert is_signed(bot.user_id, device, self_signing)
    assert is_signed(bot.user_id, self_signing, keys["master_keys"][bot.user_id])


def test_an_unreadable_message_is_reported_once_and_answered_when_its_key_comes_even_after_a_crash(own_bot, ada, bruno):
    bot = own_bot
    room = bot.room_with(ada, bruno, encrypted=True)
    release_key = ada.withhold_key(room)
    requests = [ada.say(room, "2d6"), ada.say(room, "2d8")]
    assert "2d10" in body(bruno.ask(room, "2d10")), "others do not wait for that key"
    bruno.wait(lambda: len(bruno.messages(room, bot.user_id)) == 3, "the notice")

    bot.kill()
    bot.start()
    release_key()
    assert ["2d6" in body(ada.answer_to(room, request)) for request in requests] == [True, False]
    assert len(ada.messages(room, bot.user_id)) == 5


def test_a_new_phone_and_a_new_player_can_read_the_next_answer(synapse, bot, new_player, bruno):
    account = synapse.register("ada")
    laptop = new_player("Ada", account)
    room = bot.room_with(laptop, encrypted=True)
    laptop.ask(room, "1d4")
    phone = new_player("Ada", account)
    assert "2d6" in body(phone.ask(room, "2d6"))
    phone.invite(room, bruno.user_id)
    bruno.join(room)
    assert "2d8" in body(bruno.ask(room, "2d8"))


def test_an_answer_waits_until_its_room_key_has_gone_out(bot, ada):
    faults = [bot.proxy.fail(path, 502, times=1) for path in ("/keys/query", "/keys/claim", "/sendToDevice")]
    room = bot.room_with(ada, encrypted=True)
    assert all(fault.hits for fault in faults)
    assert "2d6" in body(ada.ask(room, "2d6"))


def test_one_time_keys_are_replenished_after_running_out_during_an_outage(own_bot, ada):
    bot = own_bot
    (device,) = bot.devices(ada)

    def claim():
        request = {"one_time_keys": {bot.user_id: {device: "signed_curve25519"}}}
        return ada.api("POST", "/keys/claim", request)["one_time_keys"].get(bot.user_id)

    bot.stop()
    while claim():
        pass
    bot.start()
    assert wait_until(claim)
