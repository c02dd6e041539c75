"""Starting, stopping and checking the process: each test has a stand-in of its own."""

import sqlite3
from contextlib import closing

import pytest

from tests.adapters.telegram.checks import assert_silent
from tests.adapters.telegram.stand_in import BotApi
from tests.support.serve import Serve, run_regista


@pytest.fixture
def api():
    with BotApi() as api:
        yield api


@pytest.mark.parametrize("token", ["123456:not-the-right-token", "123456:pasted with/spaces"])
def test_a_wrong_token_ends_serve_with_one_line_that_does_not_show_it(api, tmp_path, token):
    ended = run_regista(tmp_path, "serve", telegram_token=token, telegram_api_url=api.url)
    (line,) = (ended.stdout + ended.stderr).splitlines()
    assert ended.returncode != 0
    assert "REGISTA_TELEGRAM_TOKEN" in line
    assert token[7:] not in line


def test_the_token_is_in_no_log_line_whatever_fails(api, ada, tmp_path):
    echo = f"no route to /bot{api.token}/method"
    for method in ("getMe", "getUpdates", "setMyCommands", "sendMessage", "download"):
        api.fail(method, 502, description=echo)
    with Serve(tmp_path, **api.settings) as serve:
        api.private(ada).ask(ada, "/importa", document=("a.gcs", b"{}"))
        api.wait_for(lambda: len(api.menus) == 3, "the menus")
        assert serve.stop() == 0
    assert serve.log.lower().count("no route to") == 5
    assert api.token.partition(":")[2] not in serve.log


def test_a_kill_before_confirming_or_sending_loses_nothing_and_rolls_nothing_twice(api, group, ada, tmp_path):
    with Serve(tmp_path, **api.settings) as serve:
        api.wait_until_polled()
        unconfirmed, unsent = api.fail("getUpdates", "hang"), api.fail("sendMessage", "hang")
        group.say(ada, "/tira 20d1000")
        api.wait_for(lambda: unconfirmed.hits and unsent.hits)
        serve.kill()
        assert len(api.updates) == 1
        api.lift_faults()
        missed = [group.say(ada, "/tira 3d6")["message_id"] for _ in range(2)]
        serve.start()
        assert group.next().fields["text"].endswith(unsent.hits[0].fields["text"])
        assert [group.next().answers for _ in missed] == missed
        assert_silent(group, ada)


def test_nothing_is_confirmed_while_the_database_is_locked(api, group, ada, tmp_path):
    with Serve(tmp_path, **api.settings) as serve:
        group.ask(ada, "/tira 3d6")
        serve.wait_for_log("delivered")
        (database,) = serve.data_dir.glob("*.sqlite3")
        with closing(sqlite3.connect(database, timeout=60)) as rival:
            rival.execute("BEGIN IMMEDIATE")
            asked = group.say(ada, "/tira 3d6")
            serve.wait_for_log("storage")
            polls = len(api.calls_of("getUpdates"))
            api.wait_for(lambda: len(api.calls_of("getUpdates")) > polls + 1, "two more polls")
            assert api.updates[-1]["message"] == asked
        assert group.next().answers == asked["message_id"]


def test_requests_from_a_long_outage_do_not_flood_the_chat(api, group, ada, tmp_path):
    for _ in range(15):
        group.say(ada, "/tira 3d6", date=1)
    fresh = group.say(ada, "/tira 3d6")
    with Serve(tmp_path, **api.settings):
        api.wait_for(lambda: any(sent.answers == fresh["message_id"] for sent in group.sent))
    assert len(group.sent) <= 2


def test_doctor_passes_a_sound_bot_without_touching_its_messages(api, tmp_path):
    checked = Serve(tmp_path, **api.settings).run("doctor")
    assert checked.returncode == 0, checked.stdout
    assert "@RegistaTestBot" in checked.stdout
    assert [call.method for call in api.calls] == ["getMe", "getWebhookInfo"]


def test_doctor_says_how_to_mend_privacy_mode_a_webhook_and_inline_mode(api, tmp_path):
    api.privacy, api.inline, api.webhook = True, False, "https://example.org/secret-path"
    checked = Serve(tmp_path, **api.settings).run("doctor")
    assert checked.returncode != 0
    assert all(remedy in checked.stdout for remedy in ("/setprivacy", "deleteWebhook", "/setinline"))
    assert "secret-path" not in checked.stdout


@pytest.mark.parametrize(("how", "setting"), [(401, "REGISTA_TELEGRAM_TOKEN"), ("drop", "REGISTA_TELEGRAM_API_URL")])
def test_doctor_names_the_setting_to_check(api, tmp_path, how, setting):
    api.fail("getMe", how)
    checked = Serve(tmp_path, **api.settings).run("doctor")
    assert checked.returncode != 0
    assert setting in checked.stdout
    assert api.token not in checked.stdout + checked.stderr
