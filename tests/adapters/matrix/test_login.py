"""Credentials, the device and its keys, and `regista doctor`, with the real command."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
import vodozemac
from nio.crypto import OlmAccount

from tests.adapters.matrix.bot import Bot
from tests.adapters.matrix.player import body
from tests.support.serve import run_regista, wait_until

NOT_SIGNED = "not cross-signed"


def signing_keys(bot, player):
    keys = player.api("POST", "/keys/query", {"device_keys": {bot.user_id: []}})
    return keys["master_keys"][bot.user_id]["keys"]


def claim_key(bot, player):
    device = bot.identity["device"]
    claimed = player.api("POST", "/keys/claim", {"one_time_keys": {bot.user_id: {device: "signed_curve25519"}}})
    return claimed["one_time_keys"].get(bot.user_id, {}).get(device)


@pytest.mark.parametrize("login", ["password", "token"])
def test_one_device_is_kept_and_credentials_are_needed_only_once(synapse, tmp_path, ada, login):
    account = synapse.register("regista")
    token = {"matrix_password": None, "matrix_token": synapse.new_token(account)} if login == "token" else {}
    with Bot(tmp_path, synapse, account, **token) as bot:
        room = bot.room_with(ada, encrypted=True)
        ada.ask(room, "1d6")
        devices = bot.devices(ada)
        assert bot.stop() == 0
        bot.settings |= {"matrix_password": None, "matrix_token": None}
        bot.start()
        assert "2d6" in body(ada.ask(room, "2d6"))
        assert bot.devices(ada) == devices
        assert len(bot.api("GET", "/devices")["devices"]) == 1
        assert NOT_SIGNED not in bot.log


def test_keys_are_private_and_no_secret_is_logged(bot, ada):
    room = bot.room_with(ada, encrypted=True)
    ada.say(room, "parola d'ordine", format=7)
    ada.ask(room, "tiro Sussurrare 12")
    folder = bot.data_dir / "matrix"
    assert {path.stat().st_mode & 0o077 for path in (folder, *folder.glob("*.json"), *folder.glob("*.db"))} == {0}
    for secret in (bot.account.password, bot.identity["token"], bot.identity["pickle_key"], "ordine", "Sussurrare"):
        assert secret not in bot.log

    with closing(sqlite3.connect(next(folder.glob("*.db")), timeout=60)) as store:
        (pickled,) = store.execute("SELECT account FROM accounts").fetchone()
    assert OlmAccount.from_pickle(pickled, bot.identity["pickle_key"])
    with pytest.raises(vodozemac.LibolmPickleException):
        OlmAccount.from_pickle(pickled, "DEFAULT_KEY")


@pytest.mark.parametrize(
    ("mistake", "setting"),
    [
        ("password", "REGISTA_MATRIX_PASSWORD"),
        ("token", "REGISTA_MATRIX_TOKEN"),
        ("nothing", "REGISTA_MATRIX_PASSWORD"),
        ("someone else's token", "REGISTA_MATRIX_USER"),
        ("another client's token", "REGISTA_MATRIX_PASSWORD"),
        ("url", "REGISTA_MATRIX_HOMESERVER"),
    ],
)
def test_wrong_credentials_end_serve_with_one_line_that_says_what_to_set(
    synapse, tmp_path, new_player, mistake, setting
):
    account = synapse.register("regista")
    wrong = {
        "password": lambda: {"matrix_password": "wrong-password"},
        "token": lambda: {"matrix_token": "wrong-token"},
        "nothing": dict,
        "someone else's token": lambda: {"matrix_token": synapse.new_token(synapse.register("other"))},
        "another client's token": lambda: {"matrix_token": new_player("Regista", account).client.access_token},
        "url": lambda: {"matrix_homeserver": f"{synapse.url}/element", "matrix_password": account.password},
    }[mistake]()
    settings = {"matrix_homeserver": synapse.url, "matrix_user": account.user_id, "data_dir": tmp_path} | wrong
    ended = run_regista(tmp_path, "serve", **settings)
    (line,) = (ended.stdout + ended.stderr).splitlines()
    assert ended.returncode != 0
    assert setting in line
    assert not any(value in line for name, value in wrong.items() if name != "matrix_homeserver")


def test_a_session_that_is_signed_out_is_replaced_under_the_same_cross_signing_keys(own_bot, ada):
    bot = own_bot
    room, devices, keys = bot.room_with(ada, encrypted=True), bot.devices(ada), signing_keys(bot, ada)
    bot.api("POST", "/logout")
    ada.say(room, "ci sei?")
    wait_until(lambda: bot.proxy.count("/keys/signatures/upload") == 2)
    ada.sync()
    assert "2d6" in body(ada.ask(room, "2d6"))
    assert bot.devices(ada).keys().isdisjoint(devices)
    assert signing_keys(bot, ada) == keys


def test_the_one_time_keys_of_a_signed_out_device_are_not_published_for_the_new_one(own_bot, ada):
    bot = own_bot
    room, upload = bot.room_with(ada), bot.proxy.fail("/keys/upload", 503)
    while claim_key(bot, ada):
        pass
    ada.ask(room, "1d6")
    wait_until(lambda: upload.hits)
    # Holds the bot where it has the new session and still the old key store.
    counting = bot.proxy.fail("/account_data/", 503)
    bot.api("POST", "/logout")
    ada.say(room, "ci sei?")
    wait_until(lambda: counting.hits)
    upload.lift()
    wait_until(lambda: len(counting.hits) > 4)
    counting.lift()
    wait_until(lambda: bot.proxy.count("/keys/signatures/upload") == 2)
    (key,) = claim_key(bot, ada).values()
    assert list(key["signatures"][bot.user_id]) == [f"ed25519:{bot.identity['device']}"]


def test_lost_cross_signing_keys_are_replaced_only_once_no_other_session_depends_on_them(own_bot, ada):
    bot = own_bot
    keys, old_token = signing_keys(bot, ada), bot.identity["token"]
    bot.stop()
    shutil.rmtree(bot.data_dir / "matrix")
    bot.start()
    assert NOT_SIGNED in bot.log
    assert NOT_SIGNED in bot.run("doctor").stdout
    assert signing_keys(bot, ada) == keys

    bot.api("POST", "/logout", token=old_token)
    bot.stop()
    bot.start()
    assert bot.log.count(NOT_SIGNED) == 1
    assert signing_keys(bot, ada) != keys


def test_doctor_leaves_a_running_bot_alone(bot, ada):
    room, identity, logins = bot.room_with(ada, encrypted=True), json.dumps(bot.identity), bot.proxy.count("/login")
    report = bot.run("doctor")
    assert report.returncode == 0, report.stdout
    assert f"logged in as {bot.user_id}" in report.stdout
    assert f"device {bot.identity['device']} is cross-signed" in report.stdout
    assert (json.dumps(bot.identity), bot.proxy.count("/login")) == (identity, logins)
    assert "2d6" in body(ada.ask(room, "2d6"))


def test_doctor_tries_the_password_before_the_first_start_and_leaves_no_device(synapse, tmp_path, new_player):
    account = synapse.register("regista")
    settings = {"matrix_homeserver": synapse.url, "matrix_user": account.user_id, "data_dir": tmp_path / "data"}
    assert run_regista(tmp_path, "doctor", matrix_password=account.password, **settings).returncode == 0
    failed = run_regista(tmp_path, "doctor", matrix_password="wrong-password", **settings)
    assert failed.returncode != 0
    assert "REGISTA_MATRIX_PASSWORD" in failed.stdout
    assert len(new_player("Regista", account).api("GET", "/devices")["devices"]) == 1
